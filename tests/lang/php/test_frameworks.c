/* Applications on a library that routes requests and compiles templates. */
#include "support/command.h"
#include "support/test.h"

#include <stdlib.h>

enum { ROUTES = 100 };

static const char library[] =
    "<?php class Engine {\n"
    "  public $prefix = '';\n"
    "  function compile($text) {\n"
    "    $code = preg_replace('/\\{(\\w+)\\}/', '<?= htmlspecialchars($v[\"$1\"]) ?>', $text);\n"
    "    $code = preg_replace('/\\{!(\\w+)\\}/', '<?= $v[\"$1\"] ?>', $code);\n"
    "    return '<?php ' . $this->prefix . ' ?>' . $code;\n"
    "  }\n"
    "  function render($name, $v) {\n"
    "    file_put_contents(\"cache/$name.php\", "
    "$this->compile(file_get_contents(\"views/$name.tpl\")));\n"
    "    ob_start(); include \"cache/$name.php\"; return ob_get_clean();\n"
    "  }\n"
    "}\n"
    "function serve($routes) { if (isset($routes[$_GET['path']])) echo $routes[$_GET['path']](); "
    "}\n";

static json_t *analyse(scratch *files, const char *code, int status, const char *tuning) {
  RUN(files, 0, "mkdir", "-p", "lib", "views");
  scratch_write(files, "lib/engine.php", library);
  scratch_write(files, "views/page.tpl", "<p>{safe}</p>\n<div>{!raw}</div>\n");
  scratch_write(files, "index.php",
                pw_arena_format(&files->arena, "<?php require 'lib/engine.php'; %s", code));
  scratch_write(files, "views/unused.tpl", "<hr>\n");
  setenv("PATHWISE_TUNE", tuning, true);
  printed run = PATHWISE(files, status, "output", ".", "--entry=index.php", "--library=lib",
                         "--check=xss", "--timeout=600", "--json=-");
  unsetenv("PATHWISE_TUNE");
  return command_parse(run.output);
}

static double templates(const json_t *result, const char *measure) {
  return pw_json_number_at(command_field(command_field(result, "coverage"), "templates"), measure);
}

TEST(a_template_is_counted_and_a_finding_points_at_its_line) {
  scratch files = scratch_open();

  json_t *result = analyse(
      &files, "echo (new Engine())->render('page', ['safe' => $_GET['a'], 'raw' => $_GET['b']]);",
      1, "");
  assert_int_equal(templates(result, "candidates"), 5);
  assert_int_equal(templates(result, "printed"), 4);
  const json_t *findings = command_field(result, "findings");
  assert_int_equal(json_array_size(findings), 1);
  const json_t *joined = command_field(json_array_get(findings, 0), "joined");
  assert_string_equal(pw_json_string_at(joined, "file"), "views/page.tpl");
  assert_int_equal(pw_json_number_at(joined, "line"), 2);
  json_decref(result);
  scratch_close(&files);
}

TEST(each_route_gets_a_run_even_in_degraded_mode) {
  scratch files = scratch_open();
  pw_text code = {0};
  for (int i = 0; i < ROUTES; i++)
    pw_text_format(&code, "$routes['/%d'] = fn() => '<p>%d</p>';\n", i, i);
  pw_text_add(&code, "serve($routes);");
  static const char *const tunings[] = {"", "php_named_share=0,php_free_effort=0"};
  for (size_t i = 0; i < PW_COUNT(tunings); i++) {
    json_t *result = analyse(&files, code.bytes, 0, tunings[i]);
    assert_int_equal(
        pw_json_number_at(json_array_get(command_field(result, "entries"), 0), "targets"), ROUTES);
    assert_int_equal(pw_json_number_at(command_field(result, "coverage"), "printed"), ROUTES);
    json_decref(result);
  }
  pw_text_free(&code);
  scratch_close(&files);
}

TEST(settings_that_blur_the_compiler_give_way_to_the_defaults) {
  scratch files = scratch_open();
  json_t *result =
      analyse(&files,
              "$settings = []; include '/etc/site/settings.php'; $engine = new Engine();"
              "$engine->prefix = $settings['prefix'] ?? '';"
              "echo $engine->render('page', ['safe' => 1, 'raw' => $_GET['b']]);",
              1, "");
  const json_t *finding = json_array_get(command_field(result, "findings"), 0);
  assert_string_equal(pw_json_string_at(finding, "file"), "views/page.tpl");
  json_decref(result);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_template_is_counted_and_a_finding_points_at_its_line),
      cmocka_unit_test(each_route_gets_a_run_even_in_degraded_mode),
      cmocka_unit_test(settings_that_blur_the_compiler_give_way_to_the_defaults)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
