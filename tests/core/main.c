#include "suites.h"

int main(void)
{
    static suite_maker *const SUITES[] = {
        queries_suite,
        shadows_suite,
        secrecy_suite,
        lights_suite,
        caches_suite,
        surfaces_suite,
        memory_suite,
        vision_suite,
        plan_suite,
        limits_suite,
        sameness_suite,
        examples_suite,
#ifdef HAVE_LINKER_WRAP
        allocation_suite,
#endif
        NULL,
    };
    return run_suites(SUITES);
}
