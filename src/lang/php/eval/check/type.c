#include "lang/php/eval/check/type.h"

#include "base/text.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "page/semantics.h"

#include <math.h>
#include <string.h>

/* What a declaration names besides the types of page/model.h. */
enum { CLASSES = 1 << 12, CALLABLE = 1 << 13, ITERABLE = 1 << 14, MIXED = 1 << 15 };

/* In the order of PHP's messages. */
static const struct {
  const char *name;
  unsigned bits;
} builtin_types[] = {{"mixed", MIXED | PW_TYPE_ANY},
                     {"callable", CALLABLE},
                     {"iterable", ITERABLE | CLASSES | PW_TYPE_ARRAY},
                     {"object", PW_TYPE_OBJECT},
                     {"array", PW_TYPE_ARRAY},
                     {"string", PW_TYPE_STRING},
                     {"int", PW_TYPE_INT},
                     {"float", PW_TYPE_FLOAT},
                     {"bool", PW_TYPE_BOOL},
                     {"false", PW_TYPE_FALSE},
                     {"true", PW_TYPE_TRUE},
                     {"null", PW_TYPE_NULL},
                     {"void", PW_TYPE_NULL},
                     {"never", PW_TYPE_NULL}};

static unsigned bits_of_name(const pw_php_ast *name) {
  for (size_t i = 0; name->op == PW_PHP_BUILTIN_TYPE && i < PW_COUNT(builtin_types); i++)
    if (!strcmp(name->text.bytes, builtin_types[i].name)) return builtin_types[i].bits;
  return CLASSES;
}

static unsigned bits_of(const pw_php_typing *typing) {
  const void **site = &typing->unit->sites[typing->type->id];
  uintptr_t bits = (uintptr_t)*site;
  if (!bits) {
    for (uint32_t i = 0; i < typing->type->count; i++)
      bits |= bits_of_name(typing->type->children[i]);
    *site = (const void *)bits;
  }
  return (unsigned)bits | (typing->takes_null ? PW_TYPE_NULL : 0);
}

unsigned pw_php_taken_types(const pw_php_typing *typing) {
  unsigned bits = bits_of(typing), types = (bits & PW_TYPE_ANY) | PW_TYPE_ALIAS;
  if (bits & CALLABLE) types |= PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_OBJECT;
  return types & PW_TYPE_NULL ? types | PW_TYPE_ABSENT : types;
}

static bool is_whole(double real) { return real == floor(real); }

static bool fits_integer(double real) { return real >= -0x1p63 && real < 0x1p63; }

void pw_php_check_whole(pw_php *php, pw_php_value value) {
  if (!pw_php_has_handler(php) || !pw_php_is_constant(value)) return;
  pw_php_value number = pw_php_to_number(php, value);
  if (number->kind != PW_PAGE_FLOAT || (is_whole(number->real) && fits_integer(number->real)))
    return;
  pw_php_raise(php, PW_PHP_DEPRECATED, pw_php_always,
               "Implicit conversion from float%s %r to int loses precision",
               number == value ? "" : "-string", value);
}

/* The type that a constant scalar of another one is converted to, or 0. */
static unsigned target_of(pw_php *php, const pw_php_typing *typing, pw_php_value value) {
  unsigned bits = bits_of(typing);
  if (typing->is_strict) return value->kind == PW_PAGE_INTEGER ? bits & PW_TYPE_FLOAT : 0;
  pw_php_value number = value->types == PW_TYPE_STRING
                            ? pw_php_numeric(php, pw_php_bytes(php, value))
                            : pw_php_to_number(php, value);
  bool is_float = number && number->kind == PW_PAGE_FLOAT;
  if (is_float && bits & PW_TYPE_FLOAT) return PW_TYPE_FLOAT;
  if (number && bits & PW_TYPE_INT && (!is_float || fits_integer(number->real))) return PW_TYPE_INT;
  if (number && bits & PW_TYPE_FLOAT) return PW_TYPE_FLOAT;
  if (bits & PW_TYPE_STRING) return PW_TYPE_STRING;
  return (bits & PW_TYPE_BOOL) == PW_TYPE_BOOL ? PW_TYPE_BOOL : 0;
}

static pw_php_condition is_instance(pw_php *php, const pw_php_typing *typing, pw_php_value object,
                                    const pw_php_ast *name) {
  pw_php_class *class = pw_php_object_of(object)->class;
  if (name->op == PW_PHP_BUILTIN_TYPE)
    return strcmp(name->text.bytes, "iterable") != 0
               ? pw_php_never
               : pw_php_instance_of(php, object, pw_php_c_string(php, "Traversable"));
  if (name->op != PW_PHP_NONE) {
    const pw_php_class *meant = typing->class;
    if (meant && name->op == PW_PHP_PARENT) meant = meant->parent;
    return meant ? pw_php_instance_of(php, object, meant->handle) : pw_php_always;
  }
  const void **symbol = &typing->unit->sites[name->id];
  if (!*symbol) *symbol = pw_php_intern_folded(php, name->text.bytes, name->text.size);
  if (pw_php_member_of(php, class, PW_PHP_MEMBER_ANCESTOR, *symbol)) return pw_php_always;
  return pw_php_instance_of(php, object, pw_php_string(php, name->text.bytes, name->text.size));
}

static pw_php_condition has_named_class(pw_php *php, const pw_php_typing *typing,
                                        pw_php_value object) {
  bool needs_all = typing->type->flags & PW_PHP_AST_INTERSECTION;
  pw_php_condition fits = needs_all ? pw_php_always : pw_php_never;
  for (uint32_t i = 0; i < typing->type->count && (needs_all || fits != pw_php_always); i++)
    fits = (needs_all ? pw_php_and : pw_php_or)(
        php, fits, is_instance(php, typing, object, typing->type->children[i]));
  return fits;
}

static bool becomes_string(pw_php *php, const pw_php_typing *typing, pw_php_value object) {
  pw_php_class *class = pw_php_object_of(object)->class;
  return !typing->is_strict && bits_of(typing) & PW_TYPE_STRING &&
         (class->has_unknown_parent || pw_php_method_named(php, class, "__tostring"));
}

/* The types of value that nothing makes fit. */
static unsigned refused_by(const pw_php_typing *typing) {
  unsigned bits = bits_of(typing), types = pw_php_taken_types(typing);
  bool converts = bits & (PW_TYPE_NUMBER | PW_TYPE_STRING) || (bits & PW_TYPE_BOOL) == PW_TYPE_BOOL;
  if (bits & CLASSES || (bits & PW_TYPE_STRING && !typing->is_strict)) types |= PW_TYPE_OBJECT;
  if (bits & PW_TYPE_FLOAT) types |= PW_TYPE_INT;
  if (converts && !typing->is_strict) types |= PW_TYPE_SCALAR;
  return (PW_TYPE_ANY | PW_TYPE_ABSENT) & ~types;
}

static pw_php_value misfit_leaf(pw_php *php, pw_php_value value, void *context) {
  const pw_php_typing *typing = context;
  if (pw_php_surely_fits(typing, value)) return pw_php_false;
  if (value->kind == PW_PAGE_OBJECT)
    return becomes_string(php, typing, value)
               ? pw_php_false
               : pw_php_from_condition(php,
                                       pw_php_negate(php, has_named_class(php, typing, value)));
  if (pw_php_is_constant(value) && pw_php_is(value, PW_TYPE_SCALAR))
    return pw_php_bool(!target_of(php, typing, value));
  unsigned refused = refused_by(typing), bits = bits_of(typing);
  pw_php_condition fails = pw_php_has_type(php, value, refused);
  bool needs_number = !(pw_php_taken_types(typing) & PW_TYPE_STRING) &&
                      (bits & PW_TYPE_BOOL) != PW_TYPE_BOOL && !(refused & PW_TYPE_STRING);
  if (needs_number && value->types & PW_TYPE_STRING) {
    pw_php_value is_numeric = pw_php_invoke(php, pw_php_c_string(php, "is_numeric"), &value, 1);
    fails = pw_php_or(php, fails,
                      pw_php_and(php, pw_php_has_type(php, value, PW_TYPE_STRING),
                                 pw_php_negate(php, pw_php_truth(php, is_numeric))));
  }
  return pw_php_from_condition(php, fails);
}

pw_php_condition pw_php_misfit(pw_php *php, const pw_php_typing *typing, pw_php_value value) {
  if (pw_php_is(value, refused_by(typing))) return pw_php_always;
  return pw_php_faulty(php, PW_PHP_TYPE_ERROR, value, misfit_leaf, (void *)typing);
}

static pw_php_value cast(pw_php *php, pw_php_value value, unsigned types) {
  static const pw_php_builtin number_cast = {"(number)", .semantics = &pw_page_number_cast};
  if (types & PW_TYPE_STRING) return pw_php_to_string(php, value);
  if ((types & PW_TYPE_NUMBER) == PW_TYPE_NUMBER && !pw_php_is_constant(value))
    return pw_php_result_of(php, &number_cast, &value, 1, types & PW_TYPE_SCALAR, NULL);
  if (types & PW_TYPE_INT) return pw_php_to_int(php, value);
  if (types & PW_TYPE_FLOAT) return pw_php_to_float(php, value);
  return pw_php_from_condition(php, pw_php_truth(php, value));
}

static pw_php_value coerce_leaf(pw_php *php, pw_php_value value, void *context) {
  const pw_php_typing *typing = context;
  unsigned bits = bits_of(typing), scalars = bits & PW_TYPE_SCALAR;
  if (pw_php_is(value, pw_php_taken_types(typing) | PW_TYPE_NOTHING)) return value;
  if (value->kind == PW_PAGE_OBJECT) {
    bool stays = !(bits & PW_TYPE_STRING) || has_named_class(php, typing, value) != pw_php_never;
    return stays || !becomes_string(php, typing, value) ? value : cast(php, value, PW_TYPE_STRING);
  }
  if (value->kind == PW_PAGE_ARRAY) return value;
  if (pw_php_is_constant(value)) {
    unsigned target = target_of(php, typing, value);
    if (target == PW_TYPE_INT) pw_php_check_whole(php, value);
    return cast(php, value, target ? target : scalars);
  }
  /* Where strings are one of several types, an unknown stands for the converted value too. */
  unsigned kept = pw_php_taken_types(typing) | (bits & CLASSES ? PW_TYPE_OBJECT : 0);
  unsigned others = kept & PW_TYPE_ANY & ~PW_TYPE_NULL;
  if (others & PW_TYPE_STRING && others != PW_TYPE_STRING) return value;
  unsigned converted = scalars & PW_TYPE_STRING   ? PW_TYPE_STRING
                       : scalars & PW_TYPE_NUMBER ? scalars & PW_TYPE_NUMBER
                                                  : PW_TYPE_BOOL;
  pw_php_value result = cast(php, value, scalars);
  kept = (kept | PW_TYPE_NOTHING) & ~(converted | PW_TYPE_ALIAS);
  if (!(value->types & kept)) return result;
  return pw_php_choice(php, pw_php_has_type(php, value, kept),
                       kept & ~PW_TYPE_NOTHING ? value : pw_php_null, result);
}

pw_php_value pw_php_coerce(pw_php *php, const pw_php_typing *typing, pw_php_value value) {
  unsigned bits = bits_of(typing);
  bool converts = bits & (PW_TYPE_NUMBER | PW_TYPE_STRING) || (bits & PW_TYPE_BOOL) == PW_TYPE_BOOL;
  if (!converts || value->types & PW_TYPE_ALIAS) return value;
  bool runs_code = (value->flags & PW_PAGE_OBJECTS && bits & PW_TYPE_STRING) ||
                   (pw_php_has_handler(php) && !(value->flags & PW_PHP_SYMBOLIC));
  return (runs_code ? pw_php_split : pw_php_map_choice)(php, value, coerce_leaf, (void *)typing);
}

static void add_name(pw_text *text, const char *name, bool is_intersection) {
  pw_text_format(text, "%s%s", !text->size ? "" : is_intersection ? "&" : "|", name);
}

const char *pw_php_type_text(pw_php *php, const pw_php_typing *typing) {
  const pw_php_ast *type = typing->type;
  unsigned bits = bits_of(typing);
  pw_text text = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_php_ast *name = type->children[i];
    if (name->op == PW_PHP_BUILTIN_TYPE) continue;
    bool is_own = (name->op == PW_PHP_SELF || name->op == PW_PHP_STATIC) && typing->class;
    add_name(&text, is_own ? pw_php_bytes(php, typing->class->name).bytes : name->text.bytes,
             type->flags & PW_PHP_AST_INTERSECTION);
  }
  if (bits & ITERABLE) add_name(&text, "Traversable", false);
  unsigned left = bits & ~(ITERABLE | CLASSES);
  for (size_t i = 0; i < PW_COUNT(builtin_types); i++) {
    if (builtin_types[i].bits & ~left) continue;
    left &= ~builtin_types[i].bits;
    if (builtin_types[i].bits != PW_TYPE_NULL || !text.size || strchr(text.bytes, '|')) {
      add_name(&text, builtin_types[i].name, false);
    } else {
      pw_text_append(&text, "?", 1);
      memmove(text.bytes + 1, text.bytes, text.size - 1);
      text.bytes[0] = '?';
    }
  }
  const char *kept = pw_php_symbol_of(php, text.bytes)->name;
  pw_text_free(&text);
  return kept;
}
