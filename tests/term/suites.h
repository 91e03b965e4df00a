#ifndef TESTS_TERM_SUITES_H
#define TESTS_TERM_SUITES_H

#include "support/run.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

suite_maker keys_suite, input_suite, pace_suite, haste_suite, painter_suite, replay_suite,
    live_suite;

#endif
