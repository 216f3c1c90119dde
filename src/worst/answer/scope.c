#include "worst/answer/scope.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static bool is_name_part(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

/* Whether an argument has the name n in it, outside quotes and other than as a member. */
static bool mentions_size(const char *call) {
  char quote = 0;
  for (const char *at = strchr(call, '('); at && *at; at++) {
    if (quote && *at == '\\' && at[1])
      at++;
    else if (*at == '"' || *at == '\'')
      quote = (char)(!quote ? *at : quote == *at ? 0 : quote);
    else if (!quote && *at == 'n' && !is_name_part(at[-1]) && !is_name_part(at[1]) &&
             (at[-1] != '.' || at[-2] == '.'))
      return true;
  }
  return false;
}

static bool differs(const pw_input *first, const pw_input *second) {
  return first->count != second->count || first->low != second->low || first->high != second->high;
}

void pw_scope_note_call(const pw_worst_context *context, const pw_inputs *inputs) {
  pw_ledger *ledger = context->ledger;
  pw_inputs other;
  /* A call that makes sense at only some sizes depends on n. */
  if (!pw_worst_describe_inputs(context, 2 * inputs->size, &other) &&
      !pw_worst_describe_inputs(context, inputs->size / 2, &other))
    return;
  bool grows = mentions_size(context->target->call);
  pw_text fixed = {0};
  for (size_t i = 0; i < inputs->count; i++) {
    if (differs(&inputs->items[i], &other.items[i]))
      grows = true;
    else if (inputs->items[i].rank)
      pw_text_format(&fixed, "%s%s", fixed.size ? ", " : "", inputs->items[i].name);
  }
  if (!grows)
    pw_ledger_gap(
        ledger, PW_GAP_GROWTH,
        "no input of this call grows with n, so it shows no growth; put n in the call, as "
        "in 'f(int a[n], n)' or 'f(int x in 0..n)', or wrap the function");
  else if (fixed.size)
    pw_ledger_bound(ledger, "the same length at every n: %s", fixed.bytes);
  pw_text_free(&fixed);
}

void pw_scope_note_answer(const pw_worst_context *context, const pw_worst_answer *answer) {
  const pw_worst_options *options = context->options;
  pw_ledger *ledger = context->ledger;
  if (options->input)
    pw_ledger_bound(ledger, "only the given input and its prefixes");
  else if (answer->proven)
    pw_ledger_bound(ledger, "every input of size %" PRIu64 ", but not of other sizes",
                    options->size);
  else if (!options->method)
    pw_ledger_bound(ledger, "only the inputs that were tried: cost and growth are lower bounds");
  else
    pw_ledger_bound(ledger,
                    "only the inputs that --method %s tried: cost and growth are lower bounds",
                    options->method);
  if (answer->growth.kind == PW_GROWTH_UNKNOWN) return;
  uint64_t first = answer->curve.items[0].size, last = PW_LAST(answer->curve).size;
  pw_ledger_bound(ledger, "growth from n = %" PRIu64 " to %" PRIu64 "; it may change beyond", first,
                  PW_MAX(last, answer->verified_size));
}
