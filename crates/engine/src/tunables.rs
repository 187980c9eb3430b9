//! The numbers that shape the search, each with the range in which a tuner may move it.
//!
//! Margins are in centipawns, depths in plies and reductions in 1024ths of a ply. Each is a constant,
//! unless the `tune` feature makes it a variable of the whole process.

/// A number that a tuner can set between searches.
#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    /// Keeps to the range, outside which the search might divide by zero.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.min, self.max), Relaxed);
    }
}

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

macro_rules! tunables {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        $(
            const _: () = assert!($min <= $default && $default <= $max);

            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                $default
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub static $name: super::AtomicI32 = super::AtomicI32::new($default);)*
        }

        #[cfg(feature = "tune")]
        pub static ALL: &[Tunable] = &[$(Tunable {
            name: stringify!($name),
            default: $default,
            min: $min,
            max: $max,
            value: &values::$name,
        }),*];
    };
}

tunables! {
    aspiration_depth = 4 in 2..=8;
    aspiration_window = 10 in 5..=40;
    aspiration_score_divisor = 32 in 8..=128;
    aspiration_growth_percent = 165 in 120..=250;
    aspiration_memory_percent = 45 in 0..=80;
    aspiration_fail_high_plies = 3 in 0..=5;

    lead_threshold = 200 in 0..=600;
    tt_surprise_depth = 4 in 0..=10;
    rfp_depth = 8 in 4..=12;
    rfp_margin = 53 in 30..=150;
    rfp_growth = 5 in 0..=40;
    rfp_improving = 48 in 0..=150;
    rfp_doubt_percent = 62 in 0..=150;
    rfp_lead_percent = 150 in 0..=300;
    razoring_depth = 2 in 1..=6;
    razoring_margin = 215 in 100..=500;
    nmp_depth = 3 in 2..=5;
    nmp_margin = 45 in -200..=400;
    nmp_slack_per_ply = 14 in 0..=50;
    nmp_reduction = 4700 in 2048..=6144;
    nmp_reduction_per_ply = 240 in 128..=512;
    nmp_surplus_per_ply = 190 in 80..=400;
    nmp_surplus_plies = 2 in 0..=4;
    nmp_verification_depth = 11 in 6..=20;
    probcut_depth = 5 in 4..=8;
    probcut_margin = 195 in 80..=350;
    probcut_reduction = 4 in 3..=5;
    tt_probcut_margin = 260 in 100..=600;
    tt_probcut_lead_percent = 400 in 0..=800;
    tt_probcut_slack = 3 in 1..=5;
    iir_depth = 4 in 2..=8;

    lmp_base = 6 in 1..=8;
    futility_depth = 8 in 4..=12;
    futility_base = 98 in 20..=300;
    futility_margin = 88 in 40..=200;
    noisy_futility_depth = 6 in 0..=10;
    noisy_futility_margin = 90 in 40..=250;
    pruning_history_divisor = 9 in 3..=64;
    history_pruning_depth = 4 in 2..=8;
    history_pruning_margin = 4000 in 1000..=8000;
    see_pruning_depth = 9 in 4..=14;
    see_quiet_margin = 27 in 8..=60;
    see_noisy_margin = 116 in 40..=200;
    see_check_margin = 190 in 80..=500;
    qsearch_futility_margin = 138 in 40..=300;
    qsearch_see_margin = 58 in 0..=120;
    qsearch_moves = 4 in 1..=64;
    qsearch_nodes = 1024 in 256..=65536;

    singular_depth = 5 in 4..=10;
    singular_tt_slack = 3 in 2..=5;
    singular_margin_sixteenths = 22 in 8..=48;
    double_extension_margin = 29 in 5..=60;
    pv_double_extension_margin = 120 in 40..=400;
    double_extension_lead_percent = 100 in 0..=200;
    triple_extension_margin = 70 in 30..=200;
    double_extension_limit = 6 in 2..=12;
    negative_extension = 2 in 0..=3;
    check_extension_moves = 3 in 0..=64;

    lmr_base = 880 in 0..=1536;
    lmr_slope = 210 in 100..=350;
    lmr_noisy = 880 in 0..=2048;
    lmr_was_pv = 1100 in 0..=2048;
    lmr_pv_node = 570 in 0..=2048;
    lmr_cut_node = 1150 in 0..=2560;
    lmr_not_improving = 640 in 0..=2048;
    lmr_noisy_tt_move = 720 in 0..=2048;
    lmr_killer = 930 in 0..=2048;
    lmr_check = 1250 in 0..=2048;
    lmr_often_refuted = 480 in 0..=2048;
    often_refuted_moves = 4 in 2..=10;
    lmr_per_doubt = 14 in 0..=40;
    lmr_history_divisor = 9 in 4..=32;
    deeper_research_margin = 50 in 10..=120;
    shallower_research_margin = 7 in 0..=30;
    hindsight_reduction = 3 in 2..=6;
    hindsight_loss = 45 in 10..=200;

    history_bonus_per_ply = 325 in 60..=500;
    history_bonus_offset = 95 in 0..=300;
    history_bonus_limit = 2250 in 800..=4000;
    history_malus_decay = 119 in 96..=128;
    history_surprise_percent = 90 in 0..=200;
    history_research_percent = 60 in 0..=200;
    history_tt_percent = 60 in 0..=200;
    pawn_history_eighths = 6 in 0..=12;
    history_per_gain = 7 in 0..=20;
    history_gain_limit = 250 in 50..=1000;
    order_check = 9000 in 0..=16000;
    order_threat = 11600 in 0..=16000;
    order_victim_weight = 14 in 4..=24;
    order_see_divisor = 56 in 16..=128;
    correction_rate = 13 in 2..=32;
    correction_limit = 2048 in 512..=4096;
    correction_earlier_eighths = 4 in 0..=12;
    correction_divisor = 202 in 96..=512;
    fifty_move_fade = 240 in 128..=512;

    time_horizon_moves = 21 in 10..=40;
    time_increment_percent = 82 in 30..=100;
    time_reserve_ms = 300 in 0..=1000;
    time_hard_percent = 450 in 200..=700;
    time_clock_share_percent = 60 in 30..=90;
    time_effort_base_percent = 165 in 140..=260;
    time_effort_slope_percent = 130 in 60..=135;
    time_unstable_percent = 146 in 100..=200;
    time_stability_step_percent = 8 in 0..=12;
    time_doubling_drop = 110 in 40..=400;
    time_stable_iterations = 6 in 2..=8;
    time_least_drop_percent = 90 in 60..=100;
    time_most_drop_percent = 160 in 100..=250;
}
