/* The entry point: chooses a command, and prints the help and the version. */
#include "base/tunables.h"
#include "cli/commands.h"
#include "cli/supervised.h"
#include "library/supervisor/own_process.h"
#include "library/supervisor/supervisor.h"

#include <string.h>
#include <unistd.h>

static const pw_cli_command *const commands[] = {&pw_cli_worst, &pw_cli_bugs, &pw_cli_output,
                                                 &pw_cli_report, &pw_cli_doctor};

static pw_exit print_and_free(pw_text *text) {
  pw_error error;
  bool printed = pw_console_print(text, &error);
  pw_text_free(text);
  return printed ? PW_EXIT_DONE : pw_console_refuse(&error);
}

static void describe_all(pw_text *help) {
  pw_text_add(help, "pathwise answers questions about a program by running it symbolically.\n\n"
                    "Usage: pathwise COMMAND [ARGUMENT...]\n\nCommands:\n");
  for (size_t i = 0; i < PW_COUNT(commands); i++)
    pw_text_format(help, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
  pw_text_add(help, "\nExamples:\n"
                    "  pathwise worst sort.c --call 'sort(int a[n], n)' --size 100000\n"
                    "  pathwise bugs parse.c --call 'parse(char text[8], 8)'\n"
                    "  pathwise output site --entry index.php --format annotated\n\n"
                    "`pathwise COMMAND --help` lists a command's options, with more examples.\n"
                    "`pathwise --version` prints the version.\n");
}

static pw_exit show_help(const pw_cli_command *command) {
  pw_text help = {0};
  if (command) {
    pw_text_format(&help, "%s\n\nUsage: pathwise %s %s\n\nOptions:\n", command->summary,
                   command->name, command->operands);
    pw_options_describe(command->name, &help);
    pw_text_format(&help, "\n%s", command->details);
  } else {
    describe_all(&help);
  }
  return print_and_free(&help);
}

static pw_exit show_version(void) {
  pw_text version = {0};
  pw_text_add(&version, "pathwise " PW_VERSION "\n");
  return print_and_free(&version);
}

static const pw_cli_command *find_command(const char *name, pw_error *error) {
  const char *names[PW_COUNT(commands) + 2] = {"--help", "--version"};
  for (size_t i = 0; i < PW_COUNT(commands); i++) {
    if (strcmp(name, commands[i]->name) == 0) return commands[i];
    names[i + 2] = commands[i]->name;
  }
  const char *meant = pw_text_suggest(name, names, PW_COUNT(names));
  if (meant)
    pw_error_set(error, "unknown command '%s'; did you mean '%s'?", name, meant);
  else
    pw_error_set(error, "unknown command '%s'; `pathwise --help` lists the commands", name);
  return NULL;
}

static pw_exit run_command(const pw_cli_command *command, char *const *arguments) {
  pw_cli_options options;
  pw_error error;
  pw_exit status;
  if (!pw_options_parse(command->name, arguments, &options, &error))
    status = pw_console_refuse(&error);
  else
    status = options.help ? show_help(command) : pw_supervised_run(command, &options);
  pw_options_free(&options);
  return status;
}

static pw_exit refuse_no_command(void) {
  pw_text help = {0};
  describe_all(&help);
  fputs(help.bytes, stderr);
  pw_text_free(&help);
  return PW_EXIT_BAD_INPUT;
}

static pw_exit show_tunables(void) {
  pw_text table = {0};
  pw_tunables_list(&table);
  return print_and_free(&table);
}

static pw_exit dispatch(char *const *arguments) {
  const char *first = arguments[0], *settings = getenv("PATHWISE_TUNE");
  pw_error error;
  if (settings && !pw_tunables_set(settings, &error)) return pw_console_refuse(&error);
  if (strcmp(first, "--tunables") == 0) return show_tunables();
  if (strcmp(first, "--version") == 0) return show_version();
  bool wants_help =
      strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
  if (wants_help && !arguments[1]) return show_help(NULL);
  const pw_cli_command *command = find_command(arguments[wants_help], &error);
  if (!command) return pw_console_refuse(&error);
  return wants_help ? show_help(command) : run_command(command, arguments + 1);
}

static void exit_for_memory(void) {
  fputs("pathwise: " PW_OUT_OF_MEMORY_MESSAGE "\n", stderr);
  _exit(PW_EXIT_NO_ANSWER);
}

int main(int count, char **arguments) {
  pw_memory_on_exhaustion(exit_for_memory);
  pw_own_process_prepare();
  return (int)(count < 2 ? refuse_no_command() : dispatch(arguments + 1));
}
