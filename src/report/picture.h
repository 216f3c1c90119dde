/* Inputs of any size, reduced to what the viewer can draw. */
#ifndef PW_REPORT_PICTURE_H
#define PW_REPORT_PICTURE_H

#include "report/text/json.h"

/* Replaces the object's `inputs`, if it has any, with a list that has for each its `name`, its
 * `count` of elements, its `brief` text, whether it `is_text`, and its first elements as `head`.
 * A matrix has a sample of its rows as `cells`, and anything else the `low` and `high` of each
 * range of equal length. */
void pw_picture_inputs(json_t *object, const json_t *shapes);

#endif
