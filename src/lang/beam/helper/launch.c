#include "lang/beam/helper/launch.h"

#include "base/os/files.h"
#include "base/tunables.h"
#include "lang/beam/helper/embedded.h"

#include <jansson.h>
#include <stdlib.h>

#define VM_MEMORY ((size_t)4 << 30)

/* The working folder leaves the code path, where a stray .beam could replace one of OTP's. If the
 * bytecode is missing, or does not suit this OTP, the modules are compiled. Those that few runs
 * need are loaded when they are called. */
static const char boot[] =
    "code:del_path(\".\"), [Folder] = init:get_plain_arguments(), code:add_patha(Folder),"
    "Names = [list_to_atom(filename:rootname(F)) || F <- filelib:wildcard(\"*.erl\", Folder)],"
    "Early = Names -- [pathwise_gate, pathwise_patch, pathwise_schedule, pathwise_suite],"
    "Missing = case code:ensure_modules_loaded(Early) of ok -> []; {error, _} -> Names end,"
    "[{ok, _} = compile:file(filename:join(Folder, Name), [{outdir, Folder}, report])"
    " || Name <- Missing],"
    "ok = code:ensure_modules_loaded(Early),"
    "pathwise_helper:main(Folder).";

char *pw_beam_launch_unpack(pw_error *error) {
  char *folder = pw_files_make_temporary(error);
  pw_text path = {0};
  for (const pw_embedded *file = pw_beam_helper_files; folder && file->name; file++) {
    pw_text_clear(&path);
    pw_text_format(&path, "%s/%s", folder, file->name);
    if (pw_files_write(path.bytes, file->bytes, file->size, error)) continue;
    pw_files_remove_tree(folder);
    free(folder);
    folder = NULL;
  }
  pw_text_free(&path);
  return folder;
}

/* Nix's `elixir` brings an Erlang that is not on PATH. The caller frees the result, or NULL. */
static char *erl_of_elixir(void) {
  const char *arguments[] = {"elixir", "-e", "IO.write([:code.root_dir(), \"/bin/erl\"])", NULL};
  pw_budget budget = pw_budget_start(PW_TUNED(beam_locate_seconds), VM_MEMORY);
  pw_completion asked;
  pw_error ignored;
  bool knows = pw_process_run(&(pw_command){.arguments = arguments}, &budget, &asked, &ignored) &&
               asked.status == 0;
  char *erl = knows ? pw_process_find(pw_text_string(&asked.output)) : NULL;
  pw_process_release(&asked);
  return erl;
}

const char *pw_beam_launch_name_flag(const char *folder) {
  char *real = realpath(folder, NULL);
  json_t *as_utf8 = json_string(real ? real : "");
  const char *flag = as_utf8 ? "+fnui" : "+fnl";
  json_decref(as_utf8);
  free(real);
  return flag;
}

pw_coprocess *pw_beam_launch_start(const char *folder, pw_error *error) {
  char *erl = pw_process_find("erl");
  if (!erl) erl = erl_of_elixir();
  if (!erl) {
    pw_error_set(error, "cannot run erl: it is not on PATH; install Erlang/OTP 25 or later");
    return NULL;
  }
  const char *names = pw_beam_launch_name_flag(".");
  /* One scheduler of each kind and no spinning, since starting is most of a small job's cost. */
  const char *arguments[] = {erl,     "+S",    "1:1",    "+SDcpu",    "1:1",   "+SDio",
                             "1",     "+sbwt", "none",   "+sbwtdcpu", "none",  "+sbwtdio",
                             "none",  names,   "+B",     "-noinput",  "-boot", "no_dot_erlang",
                             "-eval", boot,    "-extra", folder,      NULL};
  /* Flags meant for the user's own nodes could name this one, or make it listen. */
  const char *variables[] = {"ERL_CRASH_DUMP_SECONDS=0",
                             "ERL_FLAGS=", "ERL_AFLAGS=", "ERL_ZFLAGS=", NULL};
  pw_command command = {.arguments = arguments, .variables = variables, .memory = VM_MEMORY};
  pw_coprocess *vm = pw_coprocess_start(&command, error);
  free(erl);
  return vm;
}
