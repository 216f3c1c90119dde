/* Lets PATHWISE_TUNE reach the tests that run the engine in their own process. */
#ifndef PW_TESTS_SUPPORT_TUNING_H
#define PW_TESTS_SUPPORT_TUNING_H

/* Gives the tunables their defaults, then the environment's values, then these. */
void tune(const char *settings);

#endif
