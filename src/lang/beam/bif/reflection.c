/* Built-ins that tell about funs and modules. Every module on the code path counts as loaded, so
 * that no answer depends on what other paths have called. */
#include "lang/beam/bif/bif.h"

#include "lang/beam/value/bits.h"
#include "lang/beam/value/external.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"
#include "lang/beam/vm/state.h"

#include <string.h>

static pw_value expect_atom(pw_beam *beam, pw_value value) {
  return pw_beam_expect(beam, value, PW_KINDS(ATOM));
}

/* Module, name and arity; an arity that no function has becomes PW_MAX_ARITY + 1. */
static pw_mfa expect_function(pw_beam *beam, const pw_value *arguments) {
  pw_value module = expect_atom(beam, arguments[0]);
  pw_value name = expect_atom(beam, arguments[1]);
  pw_value integer = pw_beam_expect(beam, arguments[2], PW_KINDS(INTEGER));
  int64_t arity;
  if (!pw_number_pick(beam, integer, 0, PW_MAX_ARITY, &arity)) arity = PW_MAX_ARITY + 1;
  return (pw_mfa){module, name, (uint32_t)arity};
}

static pw_value make_fun(pw_beam *beam, const pw_value *arguments) {
  pw_mfa function = expect_function(beam, arguments);
  if (function.arity > PW_MAX_ARITY) pw_beam_badarg(beam);
  return pw_fun_new_external(beam->heap, function);
}

/* NULL unless its module exports it. */
static const pw_function *exported_function(pw_beam *beam, const pw_value *arguments) {
  pw_mfa name = expect_function(beam, arguments);
  if (name.arity > PW_MAX_ARITY || !pw_beam_module(beam, name.module)) return NULL;
  const pw_function *function = pw_vm_function(pw_vm_of(beam), name);
  return function->exported ? function : NULL;
}

static pw_value function_exported(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(exported_function(beam, arguments));
}

static pw_value is_builtin(pw_beam *beam, const pw_value *arguments) {
  const pw_function *function = exported_function(beam, arguments);
  return pw_value_boolean(function && function->native);
}

static pw_value module_loaded(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(pw_beam_module(beam, expect_atom(beam, arguments[0])));
}

/* ---- Modules ---- */

static pw_value module_digest(pw_beam *beam, const pw_module *module) {
  enum { LAMBDA_SIZE = 24 };
  static const char *const names[] = {"AtU8", "Code", "StrT", "ImpT", "ExpT",
                                      "FunT", "LitT", "Meta", "Recs", "DbgB"};
  pw_list_builder parts = {0};
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    size_t size;
    const uint8_t *bytes = pw_module_chunk(module, names[i], &size);
    if (!bytes) continue;
    uint8_t *copy = pw_arena_copy(beam->heap, bytes, size);
    /* A fun's checksum is itself made from the digest. */
    for (size_t at = LAMBDA_SIZE; !strcmp(names[i], "FunT") && at + 4 <= size; at += LAMBDA_SIZE)
      memset(copy + at, 0, 4);
    pw_list_add(beam, &parts, pw_value_new_bits(beam->heap, copy, 8 * size));
  }
  pw_mfa md5 = {PW_ATOM(beam, "erlang"), PW_ATOM(beam, "md5"), 1};
  pw_value data = pw_list_finish(&parts, PW_NIL);
  return pw_beam_call(beam, pw_fun_new_external(beam->heap, md5), &data, 1);
}

static pw_value chunk_value(pw_beam *beam, const pw_module *module, const char *name) {
  size_t size;
  const uint8_t *bytes = pw_module_chunk(module, name, &size);
  if (!bytes) return PW_NIL;
  pw_error error;
  pw_external_options options = {.heap = beam->heap, .atoms = beam->atoms};
  pw_value value = pw_external_decode(&options, bytes, size, NULL, &error);
  if (!value) pw_beam_stop(beam, PW_END_UNSUPPORTED, "%s: %s", module->file, error.message);
  return value;
}

static pw_value list_functions(pw_beam *beam, const pw_module *module, bool only_exported) {
  pw_list_builder list = {0};
  for (size_t i = 0; i < module->functions.count; i++) {
    const pw_function *function = module->functions.items[i];
    if (only_exported && !function->exported) continue;
    pw_list_add(beam, &list,
                PW_TUPLE(beam->heap, function->name.name, pw_value_small(function->name.arity)));
  }
  return pw_list_finish(&list, PW_NIL);
}

static pw_value module_item(pw_beam *beam, const pw_module *module, pw_value key) {
  if (key == PW_ATOM(beam, "module")) return module->name;
  if (key == PW_ATOM(beam, "exports")) return list_functions(beam, module, true);
  if (key == PW_ATOM(beam, "functions")) return list_functions(beam, module, false);
  if (key == PW_ATOM(beam, "attributes")) return chunk_value(beam, module, "Attr");
  if (key == PW_ATOM(beam, "compile")) return chunk_value(beam, module, "CInf");
  if (key == PW_ATOM(beam, "md5")) return module_digest(beam, module);
  if (key == PW_ATOM(beam, "native")) return PW_ATOM_FALSE;
  if (key == PW_ATOM(beam, "nifs") || key == PW_ATOM(beam, "native_addresses")) return PW_NIL;
  pw_beam_badarg(beam);
}

static const pw_module *expect_module(pw_beam *beam, pw_value name) {
  const pw_module *module = pw_beam_module(beam, expect_atom(beam, name));
  if (!module) pw_beam_badarg(beam);
  return module;
}

static pw_value module_info_item(pw_beam *beam, const pw_value *arguments) {
  const pw_module *module = expect_module(beam, arguments[0]);
  return module_item(beam, module, expect_atom(beam, arguments[1]));
}

static pw_value module_info(pw_beam *beam, const pw_value *arguments) {
  static const char *const keys[] = {"module", "exports", "attributes", "compile", "md5"};
  const pw_module *module = expect_module(beam, arguments[0]);
  pw_value items[PW_COUNT(keys)];
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    pw_value key = pw_beam_literal_atom(beam, keys[i]);
    items[i] = PW_TUPLE(beam->heap, key, module_item(beam, module, key));
  }
  return pw_value_new_list(beam->heap, items, PW_COUNT(items), PW_NIL);
}

/* ---- Funs ---- */

/* A native fun stands for one that is written out in a witness, and that erl_eval runs. */
static pw_mfa fun_name(pw_beam *beam, const pw_fun *fun) {
  switch (fun->kind) {
  case PW_FUN_LOCAL:
    return (pw_mfa){fun->lambda->function.module, fun->lambda->function.name, fun->arity};
  case PW_FUN_EXTERNAL: return (pw_mfa){fun->external.module, fun->external.name, fun->arity};
  default: return (pw_mfa){PW_ATOM(beam, "erl_eval"), PW_ATOM(beam, "-expr/6-fun-0-"), fun->arity};
  }
}

/* What only a local fun has; PW_NO_VALUE for a key that is not among those. */
static pw_value closure_item(pw_beam *beam, const pw_fun *fun, pw_value key) {
  static const uint8_t no_digest[16];
  const pw_lambda *lambda = fun->kind == PW_FUN_LOCAL ? fun->lambda : NULL;
  if (key == PW_ATOM(beam, "index") || key == PW_ATOM(beam, "new_index"))
    return pw_value_small(lambda ? lambda->index : 0);
  if (key == PW_ATOM(beam, "uniq")) return pw_value_small(lambda ? lambda->checksum : 0);
  if (key == PW_ATOM(beam, "pid")) return pw_value_handle(PW_KIND_PID, 0);
  if (key != PW_ATOM(beam, "new_uniq")) return PW_NO_VALUE;
  return lambda ? module_digest(beam, pw_beam_module(beam, lambda->function.module))
                : pw_value_new_bits(beam->heap, no_digest, 8 * sizeof no_digest);
}

static pw_value fun_item(pw_beam *beam, const pw_fun *fun, pw_value key) {
  bool is_external = fun->kind == PW_FUN_EXTERNAL;
  if (key == PW_ATOM(beam, "module")) return fun_name(beam, fun).module;
  if (key == PW_ATOM(beam, "name")) return fun_name(beam, fun).name;
  if (key == PW_ATOM(beam, "arity")) return pw_value_small(fun->arity);
  if (key == PW_ATOM(beam, "type"))
    return is_external ? PW_ATOM(beam, "external") : PW_ATOM(beam, "local");
  if (key == PW_ATOM(beam, "env"))
    return pw_value_new_list(beam->heap, fun->captured, fun->box.size, PW_NIL);
  pw_value item = closure_item(beam, fun, key);
  if (!item) pw_beam_badarg(beam);
  return is_external ? PW_ATOM(beam, "undefined") : item;
}

static const pw_fun *expect_fun(pw_beam *beam, pw_value value) {
  return pw_value_fun(pw_beam_expect(beam, value, PW_KINDS(FUN)));
}

static pw_value fun_info(pw_beam *beam, const pw_value *arguments) {
  const pw_fun *fun = expect_fun(beam, arguments[0]);
  pw_value key = expect_atom(beam, arguments[1]);
  return PW_TUPLE(beam->heap, key, fun_item(beam, fun, key));
}

static pw_value fun_info_mfa(pw_beam *beam, const pw_value *arguments) {
  pw_mfa name = fun_name(beam, expect_fun(beam, arguments[0]));
  return PW_TUPLE(beam->heap, name.module, name.name, pw_value_small(name.arity));
}

const pw_bif pw_bifs_reflection[] = {
    {"erlang", "make_fun", 3, make_fun},
    {"erlang", "function_exported", 3, function_exported},
    {"erlang", "is_builtin", 3, is_builtin},
    {"erlang", "module_loaded", 1, module_loaded},
    {"erlang", "get_module_info", 1, module_info},
    {"erlang", "get_module_info", 2, module_info_item},
    {"erlang", "fun_info", 2, fun_info},
    {"erlang", "fun_info_mfa", 1, fun_info_mfa},
    {0},
};
