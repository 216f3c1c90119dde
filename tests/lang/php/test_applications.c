/* Real applications, from Debian's packages: what PHP prints must be in the model. */
#include "support/command.h"
#include "support/lang/applications.h"
#include "support/test.h"

#include <string.h>

/* PHP runs on the copy with no database driver, no way to the network or to other programs, and no
 * files but those in the scratch folder. */
static const char *request(scratch *files, const char *entry, const char *query, int status) {
  pw_arena *arena = &files->arena;
  scratch_write(files, "php.ini",
                pw_arena_format(
                    arena,
                    "extension=ctype\ndisplay_errors=0\nallow_url_fopen=0\nopen_basedir=\"%s\"\n"
                    "session.save_path=\"%s\"\nsys_temp_dir=\"%s\"\n"
                    "disable_functions=fsockopen,pfsockopen,stream_socket_client,mail,"
                    "gethostbyname,gethostbynamel,gethostbyaddr,dns_get_record,checkdnsrr,getmxrr,"
                    "exec,system,shell_exec,passthru,popen,proc_open\n",
                    files->folder, files->folder, files->folder));
  const char *response =
      RUN(files, status, "env", "PHP_INI_SCAN_DIR=", "REDIRECT_STATUS=200", "REQUEST_METHOD=GET",
          "HTTP_HOST=site.invalid", pw_arena_format(arena, "QUERY_STRING=%s", query),
          pw_arena_format(arena, "SCRIPT_FILENAME=%s/site/%s", files->folder, entry),
          pw_arena_format(arena, "REQUEST_URI=/%s?%s", entry, query), "php-cgi", "-c",
          scratch_path(files, "php.ini"))
          .output;
  const char *end_of_headers = strstr(response, "\r\n\r\n");
  assert_non_null(end_of_headers);
  return end_of_headers + 4;
}

static void check_page(scratch *files, const char *entry, const char *query, const char *landmark,
                       int status) {
  const char *page = request(files, entry, query, status);
  assert_mentions(page, landmark);
  json_t *result = command_parse(PATHWISE(files, 0, "output", "site", "--entry", entry, "--match",
                                          scratch_write(files, "page.html", page), "--timeout",
                                          "170", "--json", "-")
                                     .output);
  const json_t *match = command_field(result, "match");
  double share = pw_json_number_at(match, "literal_share");
  printf("%s?%s: %zu bytes, %.1f%% of them literals, %.0f tests relaxed\n", entry, query,
         strlen(page), 100 * share, pw_json_number_at(match, "relaxed"));
  json_decref(result);
  /* A model that is one unknown would match too. */
  assert_true(share >= 0.3);
}

TEST(adminer_pages_match) {
  scratch files = scratch_open();
  RUN(&files, 0, "cp", "-a", application_fetch(&files, "adminer"), "site");
  check_page(&files, "adminer/index.php", "", "auth[password]", 0);
  check_page(&files, "adminer/index.php", "username=", "No extension", 0);
  scratch_close(&files);
}

TEST(wordpress_pages_match) {
  scratch files = scratch_open();
  RUN(&files, 0, "cp", "-a", application_fetch(&files, "wordpress"), "site");
  RUN(&files, 0, "rm", "site/wp-config.php");
  check_page(&files, "wp-admin/setup-config.php", "noapi=1", "missing the MySQL extension", 1);
  /* With a database driver of the site's own, even an empty one, the set-up goes on. */
  scratch_write(&files, "site/wp-content/db.php", "<?php\n");
  check_page(&files, "wp-admin/setup-config.php", "noapi=1&step=1", "Table Prefix", 0);
  scratch_close(&files);
}

TEST(a_wordpress_plugin_gets_its_own_coverage) {
  scratch files = scratch_open();
  const char *wordpress = application_fetch(&files, "wordpress");
  json_t *result =
      command_parse(PATHWISE(&files, 0, "output", PW_SOURCE_FOLDER "/examples/php/wordpress-plugin",
                             "--entry", "pathwise-entry.php", "--library", wordpress, "--define",
                             pw_arena_format(&files.arena, "ABSPATH=%s/", wordpress), "--timeout",
                             "170", "--json", "-")
                        .output);
  const json_t *literals = command_field(result, "literals");
  assert_int_equal(json_array_size(literals), 8);
  for (size_t i = 0; i < json_array_size(literals); i++) {
    const json_t *literal = json_array_get(literals, i);
    const char *text = pw_json_string_at(literal, "text"), *why = pw_json_string_at(literal, "why");
    if (strcmp(why, strstr(text, "marquee") ? "function-never-called" : "") != 0)
      fail_msg("%s: '%s'", text, why);
  }
  json_decref(result);
  scratch_close(&files);
}

/* The pages beside the programs are those of PHP 8.2 with mbstring. */
TEST(libraries_on_fixed_text_give_exactly_the_page_of_php) {
  static const char *const packages[] = {"php-twig",
                                         "php-league-commonmark",
                                         "php-league-config",
                                         "php-psr-event-dispatcher",
                                         "php-symfony-deprecation-contracts",
                                         "php-dflydev-dot-access-data",
                                         "php-nette-schema",
                                         "php-nette-utils",
                                         "php-parsedown",
                                         "php-symfony-yaml",
                                         "php-phpseclib3"};
  static const char *const programs[] = {"twig", "commonmark", "parsedown", "yaml", "big_integer"};
  scratch files = scratch_open();
  pw_arena *arena = &files.arena;
  for (size_t i = 0; i < PW_COUNT(packages); i++) {
    const char *own = application_fetch(&files, packages[i]);
    RUN(&files, 0, "cp", "-a",
        pw_arena_format(arena, "%.*s/php", (int)(strrchr(own, '/') - own), own), ".");
  }
  for (size_t i = 0; i < PW_COUNT(programs); i++) {
    const char *stem = pw_arena_format(
        arena, PW_SOURCE_FOLDER "/tests/lang/php/programs/libraries/%s", programs[i]);
    const char *page = RUN(&files, 0, "cat", pw_arena_format(arena, "%s.html", stem)).output;
    assert_string_equal(PATHWISE(&files, 0, "output", pw_arena_format(arena, "%s.php", stem),
                                 "--library", "php", "--ini",
                                 pw_arena_format(arena, "include_path=%s/php", files.folder),
                                 "--format=annotated")
                            .output,
                        page);
  }
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(adminer_pages_match), cmocka_unit_test(wordpress_pages_match),
      cmocka_unit_test(a_wordpress_plugin_gets_its_own_coverage),
      cmocka_unit_test(libraries_on_fixed_text_give_exactly_the_page_of_php)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
