/* Inputs as the bytes that a native run or a corpus takes. */
#ifndef PW_LANG_C_NATIVE_PACKING_H
#define PW_LANG_C_NATIVE_PACKING_H

#include "base/text.h"
#include "explore/target/inputs.h"

/* Inputs in which all after the first `declared` are packed into one, as runtime/c/native/streams.c
 * reads it. They borrow the others' values, so only pw_c_packed_free may free them. */
pw_inputs *pw_c_pack_streams(const pw_inputs *inputs, size_t declared);
void pw_c_packed_free(pw_inputs *packed);
/* Appends an input's elements as they lie in memory, with no NUL. */
void pw_c_input_bytes(const pw_input *input, pw_text *bytes);

#endif
