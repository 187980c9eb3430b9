// Games in the format of docs/training.md.
#pragma once

#include "board.cuh"
#include "generated.cuh"
#include "host.cuh"

constexpr int MAX_GAME_PLIES = 400;

struct Ply {
    Move move;
    // For White, before the move.
    short score;
};

struct Game {
    Man men[32];
    u8 turn, passed;
    // White's.
    u8 half_points;
    // Zero unless the game was finished.
    u16 length;
    Ply plies[MAX_GAME_PLIES];
};

inline string opening_fen(const Game& game) {
    string squares(64, '1'), fen, rights;
    for (int at = 0; at < 32; at++) {
        Man man = game.men[at];
        if (man.is_alive()) squares[man.square() ^ 56] = "PNBRQKpnbrqk"[at / 16 * 6 + man.kind()];
        if (man.may_castle()) rights += "Aa"[at / 16] + man.square() % 8;
    }
    for (int at = 0; at < 64; at++) {
        if (at % 8 == 0 && at) fen += '/';
        if (squares[at] == '1' && at && isdigit(fen.back())) fen.back()++;
        else fen += squares[at];
    }
    string passed = game.passed ? string{char('a' + game.passed % 8), char('1' + game.passed / 8)} : "-";
    return fen + (game.turn ? " b " : " w ") + (rights.empty() ? "-" : rights) + " " + passed + " 0 1";
}

inline void append_record(string& bytes, const Game& game) {
    string fen = opening_fen(game), body = string{char(game.half_points), char(fen.size())} + fen;
    body.append(reinterpret_cast<const char*>(game.plies), sizeof(Ply) * game.length);
    bytes += RECORD_MARK;
    append_little_endian(bytes, body.size(), 2);
    append_little_endian(bytes, crc32(body.data(), body.size(), crc32(RECORD_MARK + 3, 1)), 4);
    bytes += body;
}

// Reads the men, the turn, Shredder-FEN's rights and the en passant square. It trusts them to be sound.
__device__ inline Board read_fen(const char* fen, int length) {
    Board board = {Man::captured()};
    int field = 0, square = 0, own_men = 0;
    for (int at = 0; at < length; at++) {
        int letter = fen[at], side = letter >= 'a', kind = 0;
        if (letter == ' ') {
            field++;
        } else if (field == 0 && letter >= 'A') {
            while (kind < KING && "pnbrq"[kind] != (letter | 32)) kind++;
            int number = kind == KING ? 0 : side == own_side() ? ++own_men : -1;
            if (lane() == 16 * side + number && side == own_side()) board.man = Man::on((square ^ 56) & 63, kind);
            square++;
        } else if (field == 0 && letter != '/') {
            square += letter - '0';
        } else if (field == 1) {
            board.turn = letter == 'b';
        } else if (field == 2 && letter != '-' && board.man.stands_on(56 * side + (letter | 32) - 'a')) {
            board.man.bits |= Man::MAY_CASTLE;
        } else if (field == 3 && side) {
            board.passed = ((board.turn ? 16 : 40) + letter - 'a') & 63;
        }
    }
    board.find_checks();
    return board;
}

__device__ inline Board read_start(const char* record) {
    return read_fen(record + RECORD_HEADER + 2, u8(record[RECORD_HEADER + 1]));
}

__host__ __device__ inline bool is_whole(const char* record) {
    u32 checksum = crc32(record + RECORD_HEADER, little_endian(record + 4, 2), crc32(record + 3, 1));
    return checksum == little_endian(record + 6, 4);
}

// Whole files of games, and where each record begins.
struct Games {
    string bytes;
    vector<u64> offsets;
    u64 plies = 0;

    explicit Games(const vector<string>& paths) {
        for (const string& path : paths) {
            size_t at = bytes.size();
            append_file(path, bytes);
            while (at < bytes.size()) {
                size_t left = bytes.size() - at, length = left < RECORD_HEADER ? 0 : little_endian(&bytes[at + 4], 2);
                if (length < 2 || RECORD_HEADER + length > left || bytes.compare(at, 4, RECORD_MARK) ||
                    length < 2u + u8(bytes[at + RECORD_HEADER + 1])) {
                    require(false, path + " is damaged, or holds no games of format 1");
                }
                offsets.push_back(at);
                plies += (length - 2 - u8(bytes[at + RECORD_HEADER + 1])) / 4;
                at += RECORD_HEADER + length;
            }
        }
    }
};
