/* The inputs of a harness as fields of a case, with the lengths that a search for faults gives
 * them.
 */
#ifndef PW_LANG_C_FUZZ_FIELDS_H
#define PW_LANG_C_FUZZ_FIELDS_H

#include "explore/target/case.h"
#include "lang/c/entry/harness.h"

/* Appends the declared inputs, which have this shape, and the streams whose names are known before
 * any run. The objects that a program makes for itself are learned later. */
void pw_c_list_fields(const pw_c_harness *harness, const pw_inputs *declared, pw_fields *fields);
/* For runs that measure, `inputs` has the streams too, after those that the call declares. */
void pw_c_list_measured_fields(const pw_c_harness *harness, const pw_inputs *inputs,
                               pw_fields *fields);

#endif
