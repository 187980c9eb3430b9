# A program that depends on the crates builds them with no optimisation, which our own profiles never
# do. Perft must still fit a thread's usual stack.

cargo test --quiet --locked -p halfmove-perft --lib --config profile.dev.opt-level=0 \
    --target-dir target/ci/unoptimised counts_agree_with_the_mailbox_generator | grep "1 passed"
