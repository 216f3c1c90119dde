/* The values of a call's inputs, in a result and as files. */
#ifndef PW_REPORT_DOCUMENT_INPUTS_H
#define PW_REPORT_DOCUMENT_INPUTS_H

#include "explore/target/inputs.h"
#include "report/text/json.h"

/* Sets the document's `inputs` and `shapes`. Inputs without values are left out. */
void pw_report_inputs(json_t *document, const pw_inputs *inputs);
/* The bytes of one element in NAME.bin. */
size_t pw_report_element_size(const pw_input *input);
/* Writes NAME.txt and NAME.bin for each input into an existing folder. */
bool pw_report_input_files(const pw_inputs *inputs, const char *folder, pw_error *error);

#endif
