#include "worst/methods/table.h"

#include "worst/methods/rows.h"

/* Those that explain a cost best come first. Rows that share a name stand together. */
const pw_method *const pw_methods[] = {
    &pw_method_exhaustive, &pw_method_generator,
    &pw_method_collision,  &pw_method_adversary,
    &pw_method_policy,     &pw_method_search,
    &pw_method_flood,      &pw_method_baseline,
    &pw_method_input,      NULL,
};
