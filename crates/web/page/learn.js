// Learning from mistakes: each position again, until a good move is found.

import { byId, capital, queue, report, sentence, tabMemory, toast } from "./dom.js";
import { lineFrom, link, numbered } from "./line.js";
import { opposite } from "./pieces.js";
import { review } from "./review.js";
import { ask } from "./server.js";
import { draw, front, showStatus } from "./stage.js";
import { study } from "./study.js";
import { playerIn } from "./tags.js";

const withArticle = (judgement) => `${judgement === "inaccuracy" ? "an" : "a"} ${judgement}`;

/** The `lessons`, the `index` of this one, and their game's `pgn` if there is one. */
let course = tabMemory.get("course");
/** The server's last answer, with the node at which the mistake was made as `task`. */
let lesson;
let isSolved = false;
let isThinking = false;
const inOrder = queue();

export const learn = {
  emptyText: "",
  get locked() { return this.node !== lesson.task || isSolved || isThinking; },
  /** The mistake, or the answer to a wrong try. */
  get shapes() {
    const isRefuted = lesson.attempt?.judgement && this.node.parent === lesson.task;
    const move = this.node === lesson.task ? lesson.fault : isRefuted && this.node.children[0];
    return move ? [`R${move.uci.slice(0, 4)}`] : [];
  },

  player: (side) => playerIn(new Map(lesson.tree.tags), side),
  go(node) {
    this.node = node;
    show();
  },
  flip() {
    this.bottom = opposite(this.bottom);
    show();
  },
  async move(text) {
    if (isSolved) throw new Error("this one is done: go on to the next");
    if (this.node !== lesson.task) throw new Error("go back to the position of the mistake to try a move");
    await load({ move: text });
  },
  enter() {
    if (!course) location.replace("#analyse");
    else if (this.node) show();
    else load({}).catch(report).then(() => this.node || close());
  },
  leave() {},

  /** Starts on the mistakes of one side in a `pgn`, or with none on those of one's own games. */
  async begin({ pgn, side }) {
    const lessons = await ask("lessons", { pgn, white: side === "white" });
    if (lessons.length === 0 && pgn) return toast(`${capital(side)} made no mistake or blunder. Flip the board for ${capital(opposite(side))}’s`);
    if (lessons.length === 0) return toast("your reviewed games have no mistake or blunder. Review all adds the others");
    course = { pgn, lessons, index: 0 };
    await load({});
    location.hash = "learn";
  },
};

/** Shows the lesson: as it starts, after a `move`, or with `solve` its best line. */
function load(request) {
  return inOrder(async () => {
    const isAnswer = Boolean(request.move || request.solve);
    isThinking = isAnswer;
    if (isThinking && front === learn) showStatus("Thinking…", "\u00a0", "");
    try {
      const place = course.lessons[course.index];
      const answer = await ask("lesson", { pgn: course.pgn, ...place, ...request });
      learn.root = link(answer.tree);
      lesson = { ...answer, task: lineFrom(learn.root)[place.ply] };
      isSolved = isAnswer && !answer.attempt?.judgement;
      if (isSolved && request.move) place.isFound = true;
      if (!isAnswer) learn.bottom = lesson.task.side;
      learn.node = lesson.task.children[0] ?? lesson.task;
    } finally {
      isThinking = false;
      tabMemory.set("course", course);
      show();
    }
  });
}

function status() {
  const { fault, attempt, task } = lesson;
  const why = ({ explanation }) => (explanation ? `: ${explanation}` : "");
  const played = `${numbered(fault, true)} was ${withArticle(fault.judgement)}`;
  if (isSolved) return [attempt ? `${attempt.san} is a good move` : `${task.children[0].san} was best`, `${played}${why(fault)}.`, "over"];
  if (attempt && learn.node !== task) {
    return [`${attempt.san} is ${withArticle(attempt.judgement)}`, `${sentence(attempt.explanation ?? "there is better")}.`, "wrong"];
  }
  const place = `Mistake ${course.index + 1} of ${course.lessons.length}`;
  return [`Find a better move for ${capital(task.side)}`, `${place}: ${played}.`, ""];
}

function show() {
  if (!draw(learn)) return;
  showStatus(...status());
  const canRetry = !isSolved && learn.node !== lesson.task;
  const isLast = course.index + 1 === course.lessons.length;
  byId("learn-next").textContent = isLast ? "Finish" : isSolved ? "Next" : "Skip";
  byId("learn-next").classList.toggle("primary", isSolved);
  byId("learn-retry").classList.toggle("primary", canRetry);
  byId("learn-retry").disabled = !canRetry;
  byId("learn-solution").disabled = isSolved && !lesson.attempt;
}

const close = () => (location.hash = course.pgn ? "analyse" : "games");

function next() {
  const { lessons } = course;
  if (course.index + 1 === lessons.length) {
    toast(`you found a good move in ${lessons.filter((place) => place.isFound).length} of ${lessons.length}`);
    return close();
  }
  inOrder(() => (course.index = Math.min(course.index + 1, lessons.length - 1)));
  load({}).catch(report);
}

byId("learn-next").onclick = next;
byId("learn-retry").onclick = () => load({}).catch(report);
byId("learn-solution").onclick = () => load({ solve: true }).catch(report);
byId("learn-close").onclick = close;

byId("learn").onclick = async () => {
  if (!study.summary) await review();
  if (study.summary && front === study) learn.begin({ pgn: study.pgn, side: study.bottom }).catch(report);
};
study.addEventListener("shown", () => (byId("learn").disabled = study.root.children.length === 0));
