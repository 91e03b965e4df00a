#include "term/suites.h"

int main(void)
{
    static suite_maker *const makers[] = {
        keys_suite,   input_suite, pace_suite, haste_suite, painter_suite,
#ifdef HAVE_VTERM
        replay_suite,
#endif
        live_suite,   NULL,
    };
    return run_suites(makers);
}
