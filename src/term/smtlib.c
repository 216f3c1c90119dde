#include "term/smtlib.h"

#include "base/map.h"
#include "term/dag.h"
#include "term/value_float.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* A node nested deeper than this gets a name, which caps the recursion here and in whatever parses
 * the script. */
enum { MAX_NESTING = 12 };

typedef struct writer {
  const pw_terms *terms;
  const char *const *group_names;
  size_t group_count;
  pw_text *script;
  pw_dag dag;
  uint8_t *uses;                 /* by node: 0, 1 or many */
  uint8_t *nesting;              /* by node: 0 if it has a name or no operands */
  pw_map tables;                 /* those defined, by table and width of index */
  pw_map sorts;                  /* one more than the first sort seen, by group and index */
  bool is_declared[PW_OP_COUNT]; /* of the uninterpreted functions */
} writer;

/* In a form, $0 to $2 are the operands; $w is their width, and $x what extends it to the result's;
 * $r is the result's width, or its exponent and significand; $h and $l are an extract's ends, and
 * $e is one past $h; $z and $o are the result's 0 and 1; $m and $M bound a conversion from a float,
 * and $c is a width that holds all between them. $f names the operator as an uninterpreted
 * function. */
#define FLOAT_TO_BITS                                                                              \
  "((_ extract $h 0) ((_ fp.to_sbv $c) RTZ (ite (and (fp.leq $m $0) (fp.lt $0 $M)) $0 $m)))"
static const char *const forms[PW_OP_COUNT] = {
    [PW_OP_IF] = "(ite $0 $1 $2)",
    [PW_OP_NOT] = "(bvnot $0)",
    [PW_OP_NEGATE] = "(bvneg $0)",
    [PW_OP_FLOAT_NEGATE] = "(fp.neg $0)",
    [PW_OP_FLOAT_ABS] = "(fp.abs $0)",
    [PW_OP_FLOAT_SQRT] = "(fp.sqrt RNE $0)",
    [PW_OP_FLOAT_FLOOR] = "(fp.roundToIntegral RTN $0)",
    [PW_OP_FLOAT_CEILING] = "(fp.roundToIntegral RTP $0)",
    [PW_OP_FLOAT_TRUNCATE] = "(fp.roundToIntegral RTZ $0)",
    [PW_OP_FLOAT_ROUND] = "(fp.roundToIntegral RNA $0)",
    [PW_OP_FLOAT_IS_NAN] = "(fp.isNaN $0)",
    [PW_OP_ZERO_EXTEND] = "((_ zero_extend $x) $0)",
    [PW_OP_SIGN_EXTEND] = "((_ sign_extend $x) $0)",
    [PW_OP_EXTRACT] = "((_ extract $h $l) $0)",
    [PW_OP_SIGNED_TO_FLOAT] = "((_ to_fp $r) RNE $0)",
    [PW_OP_UNSIGNED_TO_FLOAT] = "((_ to_fp_unsigned $r) RNE $0)",
    [PW_OP_FLOAT_TO_SIGNED] = FLOAT_TO_BITS,
    [PW_OP_FLOAT_TO_UNSIGNED] = FLOAT_TO_BITS,
    [PW_OP_FLOAT_RESIZE] = "((_ to_fp $r) RNE $0)",
    [PW_OP_REINTERPRET] = "((_ to_fp $r) $0)",
    [PW_OP_ADD] = "(bvadd $0 $1)",
    [PW_OP_SUBTRACT] = "(bvsub $0 $1)",
    [PW_OP_MULTIPLY] = "(bvmul $0 $1)",
    [PW_OP_SIGNED_DIVIDE] = "(bvsdiv $0 $1)",
    [PW_OP_SIGNED_REMAINDER] = "(bvsrem $0 $1)",
    [PW_OP_UNSIGNED_DIVIDE] = "(bvudiv $0 $1)",
    [PW_OP_UNSIGNED_REMAINDER] = "(bvurem $0 $1)",
    [PW_OP_AND] = "(bvand $0 $1)",
    [PW_OP_OR] = "(bvor $0 $1)",
    [PW_OP_XOR] = "(bvxor $0 $1)",
    [PW_OP_SHIFT_LEFT] = "(bvshl $0 $1)",
    [PW_OP_SHIFT_RIGHT] = "(bvlshr $0 $1)",
    [PW_OP_SHIFT_RIGHT_SIGNED] = "(bvashr $0 $1)",
    [PW_OP_CONCAT] = "(concat $0 $1)",
    [PW_OP_FLOAT_ADD] = "(fp.add RNE $0 $1)",
    [PW_OP_FLOAT_SUBTRACT] = "(fp.sub RNE $0 $1)",
    [PW_OP_FLOAT_MULTIPLY] = "(fp.mul RNE $0 $1)",
    [PW_OP_FLOAT_DIVIDE] = "(fp.div RNE $0 $1)",
    [PW_OP_EQUAL] = "(= $0 $1)",
    [PW_OP_SIGNED_LESS] = "(bvslt $0 $1)",
    [PW_OP_UNSIGNED_LESS] = "(bvult $0 $1)",
    [PW_OP_ADD_FITS] = "(= (bvadd ((_ sign_extend 1) $0) ((_ sign_extend 1) $1)) "
                       "((_ sign_extend 1) (bvadd $0 $1)))",
    [PW_OP_SUBTRACT_FITS] = "(= (bvsub ((_ sign_extend 1) $0) ((_ sign_extend 1) $1)) "
                            "((_ sign_extend 1) (bvsub $0 $1)))",
    [PW_OP_MULTIPLY_FITS] = "(= (bvmul ((_ sign_extend $w) $0) ((_ sign_extend $w) $1)) "
                            "((_ sign_extend $w) (bvmul $0 $1)))",
    [PW_OP_FLOAT_EQUAL] = "(fp.eq $0 $1)",
    [PW_OP_FLOAT_LESS] = "(fp.lt $0 $1)",
    [PW_OP_FLOAT_AT_MOST] = "(fp.leq $0 $1)",
};

static const char *const boolean_forms[PW_OP_COUNT] = {
    [PW_OP_NOT] = "(not $0)",
    [PW_OP_ZERO_EXTEND] = "(ite $0 $o $z)",
    [PW_OP_SIGN_EXTEND] = "(ite $0 (bvneg $o) $z)",
    [PW_OP_AND] = "(and $0 $1)",
    [PW_OP_OR] = "(or $0 $1)",
    [PW_OP_XOR] = "(xor $0 $1)",
};

static const char *const integer_forms[PW_OP_COUNT] = {
    [PW_OP_NEGATE] = "(- $0)",
    [PW_OP_ZERO_EXTEND] = "(bv2nat $0)",
    [PW_OP_SIGN_EXTEND] = "(ite (bvslt $0 (_ bv0 $w)) (- (bv2nat (bvneg $0))) (bv2nat $0))",
    [PW_OP_EXTRACT] = "((_ extract $h $l) ((_ int2bv $e) $0))",
    [PW_OP_SIGNED_TO_FLOAT] = "((_ to_fp $r) RNE (to_real $0))",
    [PW_OP_FLOAT_TO_SIGNED] = "(ite (or (fp.isNaN $0) (fp.isInfinite $0)) 0 "
                              "(to_int (fp.to_real (fp.roundToIntegral RTZ $0))))",
    [PW_OP_ADD] = "(+ $0 $1)",
    [PW_OP_SUBTRACT] = "(- $0 $1)",
    [PW_OP_MULTIPLY] = "(* $0 $1)",
    [PW_OP_SIGNED_DIVIDE] = "(ite (= $1 0) 0 (ite (< $0 0) (- (div (- $0) $1)) (div $0 $1)))",
    [PW_OP_SIGNED_REMAINDER] = "(ite (= $1 0) $0 (ite (< $0 0) (- (mod (- $0) $1)) (mod $0 $1)))",
    [PW_OP_SIGNED_LESS] = "(< $0 $1)",
};

/* SMT-LIB lacks these operators, so a script only says that they are functions. */
static bool is_uninterpreted(const pw_node *node) {
  return pw_op_is_libm(node->op) || (pw_op_is_bitwise(node->op) && node->sort == PW_SORT_INTEGER);
}

static const char *form_of(const pw_node *node) {
  if (is_uninterpreted(node)) return pw_term_ops[node->op].arity == 1 ? "($f $0)" : "($f $0 $1)";
  bool integer = node->sort == PW_SORT_INTEGER || node->from == PW_SORT_INTEGER;
  if (node->from == PW_SORT_BOOL && boolean_forms[node->op])
    return integer && node->op == PW_OP_SIGN_EXTEND ? "(ite $0 (- 1) 0)" : boolean_forms[node->op];
  if (integer && integer_forms[node->op]) return integer_forms[node->op];
  if (node->op == PW_OP_REINTERPRET && node->from == PW_SORT_FLOAT)
    return "(ite (fp.isNaN $0) #x7fc00000 (fp.to_ieee_bv $0))";
  if (node->op == PW_OP_REINTERPRET && node->from == PW_SORT_DOUBLE)
    return "(ite (fp.isNaN $0) #x7ff8000000000000 (fp.to_ieee_bv $0))";
  return forms[node->op];
}

static const char *float_format(pw_sort sort) { return sort == PW_SORT_FLOAT ? "8 24" : "11 53"; }

static void write_sort(writer *out, pw_sort sort) {
  if (pw_sort_is_bits(sort))
    pw_text_format(out->script, "(_ BitVec %u)", sort);
  else if (pw_sort_is_float(sort))
    pw_text_format(out->script, "(_ FloatingPoint %s)", float_format(sort));
  else
    pw_text_add(out->script, sort == PW_SORT_BOOL ? "Bool" : "Int");
}

static void write_number(writer *out, pw_sort sort, pw_value value) {
  char *digits = pw_value_digits(out->terms, sort, value);
  if (sort != PW_SORT_INTEGER)
    pw_text_format(out->script, "(_ bv%s %u)", digits, sort);
  else if (digits[0] == '-')
    pw_text_format(out->script, "(- %s)", digits + 1);
  else
    pw_text_add(out->script, digits);
  free(digits);
}

static void write_value(writer *out, pw_sort sort, pw_value value) {
  if (sort == PW_SORT_BOOL)
    pw_text_add(out->script, value.bits ? "true" : "false");
  else if (pw_sort_is_float(sort))
    pw_text_format(out->script, "((_ to_fp %s) #x%0*" PRIx64 ")", float_format(sort),
                   sort == PW_SORT_FLOAT ? 8 : 16, value.bits);
  else
    write_number(out, sort, value);
}

/* Whether the group's name needs no quoting and is unique. Generated names all contain a dot, so
 * they cannot clash with it. */
static bool is_usable(const writer *out, uint32_t group) {
  const char *name = group < out->group_count ? out->group_names[group] : NULL;
  if (!name || !name[0] || isdigit((unsigned char)name[0])) return false;
  for (const char *at = name; *at; at++)
    if ((unsigned char)*at > 127 || (!isalnum((unsigned char)*at) && *at != '_')) return false;
  for (uint32_t other = 0; other < group; other++)
    if (out->group_names[other] && !strcmp(out->group_names[other], name)) return false;
  return true;
}

static void write_variable(writer *out, pw_term variable) {
  pw_term_view view = pw_term_open(out->terms, variable);
  if (is_usable(out, view.group))
    pw_text_format(out->script, "%s_%u", out->group_names[view.group], view.index);
  else
    pw_text_format(out->script, "v.%u_%u", view.group, view.index);
  uint64_t *first = pw_map_at(&out->sorts, (uint64_t)view.group << 32 | view.index);
  if (!*first) *first = view.sort + 1U;
  if (*first != view.sort + 1U) pw_text_format(out->script, ".%u", view.sort);
}

static void write_hole(writer *out, const pw_node *node, char hole) {
  pw_conversion conversion = pw_value_conversion(node);
  switch (hole) {
  case 'f': pw_text_format(out->script, "function.%s", pw_term_ops[node->op].name); break;
  case 'w': pw_text_format(out->script, "%u", node->from); break;
  case 'x': pw_text_format(out->script, "%d", node->sort - node->from); break;
  case 'h': pw_text_format(out->script, "%u", node->words[1] + node->sort - 1); break;
  case 'l': pw_text_format(out->script, "%u", node->words[1]); break;
  case 'e': pw_text_format(out->script, "%u", node->words[1] + node->sort); break;
  case 'z':
  case 'o': write_value(out, node->sort, (pw_value){hole == 'o', PW_NO_TERM}); break;
  case 'm': write_value(out, node->from, pw_value_from_real(node->from, conversion.low)); break;
  case 'M': write_value(out, node->from, pw_value_from_real(node->from, conversion.limit)); break;
  case 'c': pw_text_format(out->script, "%u", conversion.width + 1); break;
  default:
    if (pw_sort_is_float(node->sort))
      pw_text_add(out->script, float_format(node->sort));
    else
      pw_text_format(out->script, "%u", node->sort);
  }
}

static void write_node(writer *out, uint32_t at);

static void write_body(writer *out, const pw_node *node) {
  if (node->op == PW_OP_LOOKUP) {
    pw_text_format(out->script, "(table.%u.%u ", node->words[1], node->from);
    write_node(out, node->words[0]);
    pw_text_add(out->script, ")");
    return;
  }
  const char *form = form_of(node);
  for (const char *hole = strchr(form, '$'); hole; hole = strchr(form, '$')) {
    pw_text_append(out->script, form, (size_t)(hole - form));
    if (isdigit((unsigned char)hole[1]))
      write_node(out, node->words[hole[1] - '0']);
    else
      write_hole(out, node, hole[1]);
    form = hole + 2;
  }
  pw_text_add(out->script, form);
}

static void write_node(writer *out, uint32_t at) {
  const pw_node *node = &out->dag.nodes.items[at];
  if (node->op == PW_OP_CONSTANT)
    write_value(out, node->sort, pw_node_value(node));
  else if (node->op == PW_OP_VARIABLE)
    write_variable(out, out->dag.sources.items[at]);
  else if (out->nesting[at])
    write_body(out, node);
  else
    pw_text_format(out->script, "t.%u", at);
}

/* A search tree over the indexes first..last, of which any from `count` on give 0. */
static void write_cells(writer *out, const pw_node *node, const uint64_t *cells, size_t count,
                        size_t first, size_t last) {
  uint64_t cell = first < count ? cells[first] : 0;
  size_t same = first;
  while (same < last && (same + 1 < count ? cells[same + 1] : 0) == cell) same++;
  if (same == last) {
    write_value(out, node->sort, (pw_value){cell, PW_NO_TERM});
    return;
  }
  size_t middle = first + (last - first) / 2;
  pw_text_format(out->script, "(ite (bvule i (_ bv%zu %u)) ", middle, node->from);
  write_cells(out, node, cells, count, first, middle);
  pw_text_add(out->script, " ");
  write_cells(out, node, cells, count, middle + 1, last);
  pw_text_add(out->script, ")");
}

static void define_table(writer *out, const pw_node *node) {
  if ((*pw_map_at(&out->tables, (uint64_t)node->words[1] << 8 | node->from))++) return;
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(out->terms, node->words[1], &count);
  pw_text_format(out->script, "(define-fun table.%u.%u ((i (_ BitVec %u))) (_ BitVec %u) ",
                 node->words[1], node->from, node->from, node->sort);
  write_cells(out, node, cells, count, 0, PW_MIN(count, pw_sort_mask(node->from)));
  pw_text_add(out->script, ")\n");
}

static void declare_function(writer *out, const pw_node *node) {
  if (out->is_declared[node->op]) return;
  out->is_declared[node->op] = true;
  pw_text_add(out->script, "(declare-fun ");
  write_hole(out, node, 'f');
  for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) {
    pw_text_add(out->script, i ? " " : " (");
    write_sort(out, node->sort);
  }
  pw_text_add(out->script, ") ");
  write_sort(out, node->sort);
  pw_text_add(out->script, ")\n");
}

static void count_uses(writer *out) {
  for (size_t at = 0; at < out->dag.nodes.count; at++) {
    const pw_node *node = &out->dag.nodes.items[at];
    for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) {
      const char hole[] = {'$', (char)('0' + i), 0};
      bool repeated = node->op != PW_OP_LOOKUP && strstr(strstr(form_of(node), hole) + 1, hole);
      out->uses[node->words[i]] = repeated || out->uses[node->words[i]] ? 2 : 1;
    }
  }
}

/* Declares or defines the node if it needs a name. */
static void introduce(writer *out, uint32_t at) {
  const pw_node *node = &out->dag.nodes.items[at];
  if (node->op == PW_OP_CONSTANT) return;
  if (node->op == PW_OP_LOOKUP) define_table(out, node);
  if (is_uninterpreted(node)) declare_function(out, node);
  bool is_variable = node->op == PW_OP_VARIABLE;
  unsigned nesting = 0;
  for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++)
    nesting = PW_MAX(nesting, out->nesting[node->words[i]]);
  if (!is_variable && out->uses[at] < 2 && nesting < MAX_NESTING) {
    out->nesting[at] = (uint8_t)(nesting + 1);
    return;
  }
  pw_text_add(out->script, is_variable ? "(declare-fun " : "(define-fun ");
  write_node(out, at);
  pw_text_add(out->script, " () ");
  write_sort(out, node->sort);
  if (!is_variable) {
    pw_text_add(out->script, " ");
    write_body(out, node);
  }
  pw_text_add(out->script, ")\n");
}

void pw_smtlib_write(const pw_terms *terms, const pw_term *constraints, size_t count,
                     const char *const *group_names, size_t group_count, pw_text *script) {
  writer out = {
      .terms = terms, .group_names = group_names, .group_count = group_count, .script = script};
  for (size_t i = 0; i < count; i++) pw_dag_add(&out.dag, terms, constraints[i]);
  out.uses = pw_memory_new(out.dag.nodes.count + 1, 1);
  out.nesting = pw_memory_new(out.dag.nodes.count + 1, 1);
  count_uses(&out);
  for (uint32_t at = 0; at < out.dag.nodes.count; at++) introduce(&out, at);
  for (size_t i = 0; i < count; i++) {
    pw_text_add(script, "(assert ");
    write_node(&out, pw_dag_add(&out.dag, terms, constraints[i]));
    pw_text_add(script, ")\n");
  }
  pw_text_add(script, "(check-sat)\n");
  free(out.uses);
  free(out.nesting);
  pw_map_free(&out.tables);
  pw_map_free(&out.sorts);
  pw_dag_free(&out.dag);
}
