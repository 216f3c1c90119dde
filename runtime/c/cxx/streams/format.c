/* std::ios_base. */
#include "streams.h"

#define MEMBER(name) "_ZNSt8ios_base" name

const type format_type SYMBOL("_ZTISt8ios_base") = {plain_class_methods + FIRST_METHOD,
                                                    "St8ios_base"};

DEFINE(void, make_format, (format * self), MEMBER("C2Ev")) {
  *self = (format){
      .word_count = LOCAL_WORDS, .words = self->local_words, .locale = &__pw_classic_facets};
}

DEFINE(void, start_format, (format * self), MEMBER("7_M_initEv")) {
  self->precision = USUAL_PRECISION;
  self->width = 0;
  self->flags = SKIPWS | DECIMAL;
}

/* The table of methods, and the address of the words, are the object's own. */
DEFINE(void, move_format, (format * self, const format *other), MEMBER("7_M_moveERS_")) {
  const void *const *methods = self->methods;
  *self = *other;
  self->methods = methods;
  self->words = self->local_words;
}

DEFINE(void, swap_formats, (format * self, format *other), MEMBER("7_M_swapERS_")) {
  format old = *self;
  move_format(self, other);
  move_format(other, &old);
}

/* The first parameter is room for the result. */
DEFINE(void, imbue, (locale * old, format *self), MEMBER("5imbueERKSt6locale")) {
  *old = self->locale;
}

DEFINE(int, take_word, (void), MEMBER("6xallocEv")) {
  static int next = 4;
  return next++;
}

/* No callback can be registered, and the standard streams need no start. */
DEFINE(void, destroy_format, (UNUSED format * self), MEMBER("D2Ev")) {}
DEFINE(void, call_callbacks, (UNUSED format * self), MEMBER("17_M_call_callbacksENS_5eventE")) {}
DEFINE(void, drop_callbacks, (UNUSED format * self), MEMBER("20_M_dispose_callbacksEv")) {}
DEFINE(void, start_streams, (UNUSED void *self), MEMBER("4InitC1Ev")) {}
DEFINE(void, end_streams, (UNUSED void *self), MEMBER("4InitD1Ev")) {}

DEFINE(bool, share_with_stdio, (bool shares), MEMBER("15sync_with_stdioEb")) {
  static bool is_shared = true;
  bool old = is_shared;
  is_shared &= shares;
  return old;
}

void throw_failure(void) { __pw_unsupported("throwing std::ios_base::failure"); }
DEFINE(void, throw_failure_with_number, (void), "_ZSt19__throw_ios_failurePKci") {
  throw_failure();
}
