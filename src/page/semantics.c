#include "page/semantics.h"

#include "base/memory.h"

#include <assert.h>

static bool always(const pw_page_node *call) {
  (void)call;
  return true;
}

const pw_page_semantics pw_page_number_cast = {.traits =
                                                   PW_TRAIT_PARSES_NUMBER | PW_TRAIT_KEEPS_PLAIN};
const pw_page_semantics pw_page_string_offset = {.is_one_byte = always};
const pw_page_semantics pw_page_test_mark = {PW_TRAIT_MARKS_TEST, .carriers = PW_PAGE_ARGUMENT(0)};
const pw_page_semantics pw_page_no_semantics = {0};

bool pw_page_is_byte(const pw_page_node *value) {
  const pw_page_node *index = pw_page_argument(value, 1);
  if (index && value->unknown.step == PW_STEP_ELEMENT) return !(index->types & ~PW_TYPE_NUMBER);
  const pw_page_semantics *semantics = pw_page_semantics_of(value);
  return semantics->is_one_byte && semantics->is_one_byte(value);
}

bool pw_page_is_carried(const pw_page_node *unknown, unsigned position) {
  assert(unknown->kind == PW_PAGE_UNKNOWN && position < unknown->unknown.count);
  if (unknown->unknown.step == PW_STEP_ELEMENT || pw_page_is_byte(unknown)) return position == 0;
  unsigned carriers = pw_page_semantics_of(unknown)->carriers;
  return !carriers || carriers & PW_PAGE_ARGUMENT(PW_MIN(position, 7));
}

bool pw_page_undoes(const pw_page_node *decoder, const pw_page_node *encoder) {
  pw_page_codec codec = pw_page_semantics_of(decoder)->decodes;
  return codec != PW_CODEC_NONE && codec == pw_page_semantics_of(encoder)->encodes;
}
