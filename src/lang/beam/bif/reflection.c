/* Built-ins that tell about funs and modules. Every module on the code path counts as loaded, so
 * that no answer depends on what other paths have called. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/code/module.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/foreign/modules.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"

#include <string.h>

static pw_beam_value expect_atom(pw_beam *beam, pw_beam_value value) {
  return pw_beam_expect(beam, value, PW_BEAM_KINDS(ATOM));
}

/* Module, name and arity; an arity that no function has becomes PW_BEAM_MAX_ARITY + 1. */
static pw_beam_mfa expect_function(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(ATOM))) pw_beam_badarg(beam);
  pw_beam_value name = expect_atom(beam, arguments[1]);
  pw_beam_value integer = pw_beam_expect(beam, arguments[2], PW_BEAM_KINDS(INTEGER));
  int64_t arity;
  if (!pw_beam_number_pick(beam, integer, 0, PW_BEAM_MAX_ARITY, &arity))
    arity = PW_BEAM_MAX_ARITY + 1;
  pw_beam_value module = pw_beam_force_possible_module(beam, arguments[0], name, (uint32_t)arity);
  return (pw_beam_mfa){module, name, (uint32_t)arity};
}

static pw_beam_value make_fun(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_mfa function = expect_function(beam, arguments);
  if (function.arity > PW_BEAM_MAX_ARITY) pw_beam_badarg(beam);
  return pw_beam_fun_new_external(beam->heap, function);
}

/* NULL unless its module exports it. */
static const pw_beam_function *exported_function(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_mfa name = expect_function(beam, arguments);
  if (name.arity > PW_BEAM_MAX_ARITY || !pw_beam_find_module(beam, name.module)) return NULL;
  const pw_beam_function *function = pw_beam_vm_function(pw_beam_vm_of(beam), name);
  return function->exported ? function : NULL;
}

static pw_beam_value function_exported(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(exported_function(beam, arguments));
}

static pw_beam_value is_builtin(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_function *function = exported_function(beam, arguments);
  return pw_beam_boolean(function && function->native);
}

static pw_beam_value module_loaded(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(pw_beam_find_module(beam, expect_atom(beam, arguments[0])));
}

/* ---- Modules ---- */

static pw_beam_value module_digest(pw_beam *beam, const pw_beam_module *module) {
  enum { LAMBDA_SIZE = 24 };
  static const char *const names[] = {"AtU8", "Code", "StrT", "ImpT", "ExpT",
                                      "FunT", "LitT", "Meta", "Recs", "DbgB"};
  pw_beam_list_builder parts = {0};
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    size_t size;
    const uint8_t *bytes = pw_beam_module_chunk(module, names[i], &size);
    if (!bytes) continue;
    uint8_t *copy = pw_arena_copy(beam->heap, bytes, size);
    /* A fun's checksum is itself made from the digest. */
    for (size_t at = LAMBDA_SIZE; !strcmp(names[i], "FunT") && at + 4 <= size; at += LAMBDA_SIZE)
      memset(copy + at, 0, 4);
    pw_beam_list_add(beam->heap, &parts, pw_beam_new_bits(beam->heap, copy, 8 * size));
  }
  pw_beam_mfa md5 = {PW_BEAM_ATOM(beam, "erlang"), PW_BEAM_ATOM(beam, "md5"), 1};
  pw_beam_value data = pw_beam_list_finish(&parts, PW_BEAM_NIL);
  return pw_beam_call(beam, pw_beam_fun_new_external(beam->heap, md5), &data, 1);
}

static pw_beam_value chunk_value(pw_beam *beam, const pw_beam_module *module, const char *name) {
  size_t size;
  const uint8_t *bytes = pw_beam_module_chunk(module, name, &size);
  if (!bytes) return PW_BEAM_NIL;
  pw_error error;
  pw_beam_etf_options options = {.heap = beam->heap, .atoms = beam->atoms};
  pw_beam_value value = pw_beam_etf_decode(&options, bytes, size, NULL, &error);
  if (!value) pw_beam_stop(beam, PW_END_UNSUPPORTED, "%s: %s", module->file, error.message);
  return value;
}

static pw_beam_value list_functions(pw_beam *beam, const pw_beam_module *module,
                                    bool only_exported) {
  pw_beam_list_builder list = {0};
  for (size_t i = 0; i < module->functions.count; i++) {
    const pw_beam_function *function = module->functions.items[i];
    if (only_exported && !function->exported) continue;
    pw_beam_list_add(
        beam->heap, &list,
        PW_BEAM_TUPLE(beam->heap, function->name.name, pw_beam_small(function->name.arity)));
  }
  return pw_beam_list_finish(&list, PW_BEAM_NIL);
}

static pw_beam_value module_item(pw_beam *beam, const pw_beam_module *module, pw_beam_value key) {
  if (key == PW_BEAM_ATOM(beam, "module")) return module->name;
  if (key == PW_BEAM_ATOM(beam, "exports")) return list_functions(beam, module, true);
  if (key == PW_BEAM_ATOM(beam, "functions")) return list_functions(beam, module, false);
  if (key == PW_BEAM_ATOM(beam, "attributes")) return chunk_value(beam, module, "Attr");
  if (key == PW_BEAM_ATOM(beam, "compile")) return chunk_value(beam, module, "CInf");
  if (key == PW_BEAM_ATOM(beam, "md5")) return module_digest(beam, module);
  if (key == PW_BEAM_ATOM(beam, "native")) return PW_BEAM_FALSE;
  if (key == PW_BEAM_ATOM(beam, "nifs") || key == PW_BEAM_ATOM(beam, "native_addresses"))
    return PW_BEAM_NIL;
  pw_beam_badarg(beam);
}

static const pw_beam_module *expect_module(pw_beam *beam, pw_beam_value name) {
  const pw_beam_module *module = pw_beam_find_module(beam, expect_atom(beam, name));
  if (!module) pw_beam_badarg(beam);
  return module;
}

static pw_beam_value module_info_item(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_module *module = expect_module(beam, arguments[0]);
  return module_item(beam, module, expect_atom(beam, arguments[1]));
}

static pw_beam_value module_info(pw_beam *beam, const pw_beam_value *arguments) {
  static const char *const keys[] = {"module", "exports", "attributes", "compile", "md5"};
  const pw_beam_module *module = expect_module(beam, arguments[0]);
  pw_beam_value items[PW_COUNT(keys)];
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    pw_beam_value key = pw_beam_literal_atom(beam, keys[i]);
    items[i] = PW_BEAM_TUPLE(beam->heap, key, module_item(beam, module, key));
  }
  return pw_beam_new_list(beam->heap, items, PW_COUNT(items), PW_BEAM_NIL);
}

/* ---- Funs ---- */

/* A native fun stands for one that is written out in a witness, and that erl_eval runs. */
static pw_beam_mfa fun_name(pw_beam *beam, const pw_beam_fun *fun) {
  switch (fun->kind) {
  case PW_BEAM_FUN_LOCAL:
    return (pw_beam_mfa){fun->lambda->function.module, fun->lambda->function.name, fun->arity};
  case PW_BEAM_FUN_EXTERNAL:
    return (pw_beam_mfa){fun->external.module, fun->external.name, fun->arity};
  default:
    return (pw_beam_mfa){PW_BEAM_ATOM(beam, "erl_eval"), PW_BEAM_ATOM(beam, "-expr/6-fun-0-"),
                         fun->arity};
  }
}

/* What only a local fun has; PW_BEAM_NO_VALUE for a key that is not among those. */
static pw_beam_value closure_item(pw_beam *beam, const pw_beam_fun *fun, pw_beam_value key) {
  static const uint8_t no_digest[16];
  const pw_beam_lambda *lambda = fun->kind == PW_BEAM_FUN_LOCAL ? fun->lambda : NULL;
  if (key == PW_BEAM_ATOM(beam, "index") || key == PW_BEAM_ATOM(beam, "new_index"))
    return pw_beam_small(lambda ? lambda->index : 0);
  if (key == PW_BEAM_ATOM(beam, "uniq")) return pw_beam_small(lambda ? lambda->checksum : 0);
  if (key == PW_BEAM_ATOM(beam, "pid")) return pw_beam_handle(PW_BEAM_KIND_PID, 0);
  if (key != PW_BEAM_ATOM(beam, "new_uniq")) return PW_BEAM_NO_VALUE;
  return lambda ? module_digest(beam, pw_beam_find_module(beam, lambda->function.module))
                : pw_beam_new_bits(beam->heap, no_digest, 8 * sizeof no_digest);
}

static pw_beam_value fun_item(pw_beam *beam, const pw_beam_fun *fun, pw_beam_value key) {
  bool is_external = fun->kind == PW_BEAM_FUN_EXTERNAL;
  if (key == PW_BEAM_ATOM(beam, "module")) return fun_name(beam, fun).module;
  if (key == PW_BEAM_ATOM(beam, "name")) return fun_name(beam, fun).name;
  if (key == PW_BEAM_ATOM(beam, "arity")) return pw_beam_small(fun->arity);
  if (key == PW_BEAM_ATOM(beam, "type"))
    return is_external ? PW_BEAM_ATOM(beam, "external") : PW_BEAM_ATOM(beam, "local");
  if (key == PW_BEAM_ATOM(beam, "env"))
    return pw_beam_new_list(beam->heap, fun->captured, fun->box.size, PW_BEAM_NIL);
  pw_beam_value item = closure_item(beam, fun, key);
  if (!item) pw_beam_badarg(beam);
  return is_external ? PW_BEAM_ATOM(beam, "undefined") : item;
}

static const pw_beam_fun *expect_fun(pw_beam *beam, pw_beam_value value) {
  return pw_beam_as_fun(pw_beam_expect(beam, value, PW_BEAM_KINDS(FUN)));
}

static pw_beam_value fun_info(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_fun *fun = expect_fun(beam, arguments[0]);
  pw_beam_value key = expect_atom(beam, arguments[1]);
  return PW_BEAM_TUPLE(beam->heap, key, fun_item(beam, fun, key));
}

static pw_beam_value fun_info_mfa(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_mfa name = fun_name(beam, expect_fun(beam, arguments[0]));
  return PW_BEAM_TUPLE(beam->heap, name.module, name.name, pw_beam_small(name.arity));
}

const pw_beam_bif pw_beam_bifs_reflection[] = {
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
