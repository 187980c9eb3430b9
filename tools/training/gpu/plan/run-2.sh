#!/usr/bin/env bash
# Plays one long generation at 700 soft nodes, and trains on all the games so far.
usage="FOLDER RESULTS"
source "$(dirname "$0")/common.sh"

play 3 700 490
retrain 3 --steps 120000 --seconds 35 --decay 30
step "done"
