#ifndef TESTS_CORE_SUITES_H
#define TESTS_CORE_SUITES_H

#include "support/run.h"

suite_maker allocation_suite, caches_suite, examples_suite, lights_suite, limits_suite,
    memory_suite, queries_suite, sameness_suite, secrecy_suite, shadows_suite, surfaces_suite,
    plan_suite, vision_suite;

#endif
