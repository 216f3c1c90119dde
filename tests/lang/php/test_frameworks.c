/* Applications on a library that routes requests and compiles templates. */
#include "support/command.h"
#include "support/needs.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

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
    "function route($patterns, $handlers) {\n"
    "  foreach ($_SERVER as $name => $value) $server[$name] = $value;\n"
    "  if (!preg_match('~^(?|' . implode('|', $patterns) . ')$~', $server['REQUEST_URI'], $m)) "
    "return;\n"
    "  echo $handlers[$m['MARK'] ?? count($m)]($m[1]);\n"
    "}\n"
    "function call($name) { echo $name(); }\n"
    "function handle($routes) {\n"
    "  for ($i = 0, $booted = []; $i < 20000; $i++) $booted[$i % 7] = $i;\n"
    "  if (isset($_COOKIE['dark'])) $booted[0] = '<body class=dark>';\n"
    "  if (!isset($routes[$_GET['path']])) return;\n"
    "  echo $booted[0];\n"
    "  call(isset($_GET['old']) ? 'Pages::moved' : $routes[$_GET['path']]);\n"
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

/* Frees the result. */
static void expect_finding_in_page(json_t *result) {
  const json_t *finding = json_array_get(command_field(result, "findings"), 0);
  assert_string_equal(pw_json_string_at(finding, "file"), "views/page.tpl");
  json_decref(result);
}

TEST(settings_that_blur_the_compiler_give_way_to_the_defaults) {
  scratch files = scratch_open();
  json_t *result =
      analyse(&files,
              "$settings = []; include '/etc/site/settings.php'; $engine = new Engine();"
              "$engine->prefix = $settings['prefix'] ?? '';"
              "echo $engine->render('page', ['safe' => 1, 'raw' => $_GET['b']]);",
              1, "");
  expect_finding_in_page(result);
  scratch_close(&files);
}

static double targets(const json_t *result) {
  return pw_json_number_at(json_array_get(command_field(result, "entries"), 0), "targets");
}

TEST(each_alternative_of_a_routers_pattern_keeps_its_own_groups) {
  scratch files = scratch_open();
  static const char *const tables[] = {
      "route(['/n/(\\d+)', '/s/([^/]+)()'], [2 => 'number', 3 => 'name']);",
      "route(['/(?|n/(\\d+)(*:a)|s/([^/]+)(*:b))'], ['a' => 'number', 'b' => 'name']);"};
  for (size_t i = 0; i < PW_COUNT(tables); i++) {
    json_t *result = analyse(&files,
                             pw_arena_format(&files.arena,
                                             "function number($n) { return \"<b>$n</b>\"; }\n"
                                             "function name($s) { return \"<i>$s</i>\"; }\n%s",
                                             tables[i]),
                             1, "");
    const json_t *findings = command_field(result, "findings");
    assert_int_equal(targets(result), 2);
    assert_int_equal(json_array_size(findings), 1);
    assert_int_equal(pw_json_number_at(json_array_get(findings, 0), "line"), 2);
    assert_non_null(
        strstr(pw_json_string_at(json_array_get(findings, 0), "message"), "REQUEST_URI"));
    json_decref(result);
  }
  scratch_close(&files);
}

static const char pages[] = "class Pages { static function a() { return '<p>a</p>'; }\n"
                            "  static function b() { return '<p>' . $_GET['b']; }\n"
                            "  static function moved() { return '<p>moved</p>'; } }\n"
                            "handle(['/a' => 'Pages::a', '/b' => 'Pages::b']);";

TEST(a_checkpoint_changes_no_model) {
  scratch files = scratch_open();
  json_t *result = analyse(&files, pages, 1, "");
  assert_int_equal(targets(result), 2 + 2 * 2); /* each route, and each of its two handlers */
  assert_int_equal(pw_json_number_at(command_field(result, "coverage"), "printed"), 3);
  json_decref(result);
  static const char *const tunings[] = {"", "php_checkpoint_effort=0",
                                        "php_checkpoint_effort=1000000000000"};
  const char *models[PW_COUNT(tunings)];
  for (size_t i = 0; i < PW_COUNT(tunings); i++) {
    setenv("PATHWISE_TUNE", tunings[i], true);
    models[i] =
        PATHWISE(&files, 0, "output", ".", "--entry=index.php", "--library=lib", "--format=xml")
            .output;
    assert_string_equal(models[i], models[0]);
  }
  unsetenv("PATHWISE_TUNE");
  scratch_close(&files);
}

TEST(folders_list_what_a_page_has_written) {
  needs_program("php");
  scratch files = scratch_open();
  json_decref(
      analyse(&files,
              "mkdir('made/deep', 0777, true); file_put_contents('made/deep/a.txt', 1);"
              "file_put_contents('views/new.tpl', 1); unlink('views/unused.tpl');"
              "echo '<p>', join(' ', scandir('views')), ';', join(' ', "
              "glob('{made/*,views}/*.t{xt,pl}', GLOB_BRACE)), ';';"
              "$all = new RecursiveDirectoryIterator('made', FilesystemIterator::SKIP_DOTS);"
              "foreach (new RecursiveIteratorIterator($all) as $path => $file) echo $path, (int) "
              "is_link($path);",
              0, ""));
  const char *model =
      PATHWISE(&files, 0, "output", ".", "--entry=index.php", "--format=annotated").output;
  assert_non_null(strstr(model, RUN(&files, 0, "php", "-n", "index.php").output));
  scratch_close(&files);
}

TEST(an_environment_variable_does_not_move_an_include) {
  scratch files = scratch_open();
  scratch_write(&files, "part.php", "<?php echo '<p>part</p>';");
  json_t *result =
      analyse(&files, "$home = getenv('SITE') ?: __DIR__; require \"$home/part.php\";", 0, "");
  assert_int_equal(json_array_size(command_field(result, "causes")), 1);
  assert_string_equal(pw_json_string_at(json_array_get(command_field(result, "causes"), 0), "kind"),
                      "assumed");
  json_decref(result);
  scratch_close(&files);
}

TEST(a_library_that_sends_another_type_of_content_gives_no_finding) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "lib");
  scratch_write(&files, "lib/send.php",
                "<?php function send($type, $body) { if (!headers_sent()) header(\"Content-Type: "
                "$type\"); echo $body; }");
  json_decref(analyse(&files, "require 'lib/send.php'; send('application/json', '[' . $_GET['a']);",
                      0, ""));
  json_decref(
      analyse(&files, "require 'lib/send.php'; send('text/html', '<p>' . $_GET['a']);", 1, ""));
  scratch_close(&files);
}

TEST(a_librarys_folder_is_found_by_the_place_where_it_is_installed) {
  scratch files = scratch_open();
  json_t *result = analyse(
      &files, "echo '<p>'; if (scandir('/usr/share/shop/lib')[2] !== 'engine.php') echo '<hr>';", 0,
      "");
  assert_int_equal(pw_json_number_at(command_field(result, "coverage"), "printed"), 1);
  json_decref(result);
  scratch_close(&files);
}

TEST(a_name_that_fits_the_whole_application_is_no_dispatch_within_a_route) {
  scratch files = scratch_open();
  for (int i = 0; i < ROUTES; i++)
    scratch_write(&files, pw_arena_format(&files.arena, "part%d.php", i), "<?php echo trim($a);");
  json_t *result = analyse(
      &files, "serve(['/a' => fn() => '<p>', '/b' => fn() => include __DIR__ . \"/$_GET[next]\"]);",
      0, "");
  assert_int_equal(targets(result), 2);
  json_decref(result);
  scratch_close(&files);
}

TEST(a_librarys_writing_succeeds_and_the_applications_may_fail) {
  scratch files = scratch_open();
  static const char writer[] =
      "$name = tempnam('.', 'x'); echo $name && file_put_contents($name, 'a') && chmod($name, "
      "0644) && rename($name, 'b') ? '<p>' : failure();";
  RUN(&files, 0, "mkdir", "lib");
  scratch_write(&files, "lib/write.php", pw_arena_format(&files.arena, "<?php %s", writer));
  for (int is_own = 0; is_own < 2; is_own++) {
    json_t *result = analyse(
        &files,
        pw_arena_format(&files.arena, "function failure() { return '<hr>'; } echo '<br>'; %s",
                        is_own ? writer : "require 'lib/write.php';"),
        0, "");
    assert_int_equal(pw_json_number_at(command_field(result, "coverage"), "printed"),
                     is_own ? 3 : 1);
    json_decref(result);
  }
  scratch_close(&files);
}

TEST(a_short_template_is_the_place_of_its_code_and_not_the_one_that_names_it) {
  scratch files = scratch_open();
  scratch_write(&files, "outer.tpl", "the name of a template, at some length");
  json_t *result = analyse(
      &files,
      "$engine = new Engine(); $engine->prefix = '/* ' . file_get_contents('outer.tpl') . ' */';"
      "echo $engine->render('page', ['safe' => 1, 'raw' => $_GET['b']]);",
      1, "");
  expect_finding_in_page(result);
  scratch_close(&files);
}

static double steps(const json_t *result) {
  return pw_json_number_at(json_array_get(command_field(result, "entries"), 0), "steps");
}

TEST(routes_do_not_repeat_a_costly_side_of_their_front_controller) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "lib");
  scratch_write(&files, "lib/front.php",
                "<?php if (isset($_GET['css'])) { for ($i = 0; $i < 20000; $i++) $n = $i; style(); "
                "} else serve($routes);");
  static const char code[] = "function style() { echo '<style>'; } $routes = ['/a' => fn() => "
                             "'<p>', '/b' => fn() => '<p>' . $_GET['b']]; require 'lib/front.php';";
  json_t *repeated = analyse(&files, code, 1, ""),
         *once = analyse(&files, code, 1, "php_repeated_effort=10000");
  assert_int_equal(targets(once), 2);
  assert_true(json_equal(command_field(once, "coverage"), command_field(repeated, "coverage")));
  assert_true(2 * steps(once) < steps(repeated));
  json_decref(repeated);
  json_decref(once);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_template_is_counted_and_a_finding_points_at_its_line),
      cmocka_unit_test(each_route_gets_a_run_even_in_degraded_mode),
      cmocka_unit_test(each_alternative_of_a_routers_pattern_keeps_its_own_groups),
      cmocka_unit_test(a_checkpoint_changes_no_model),
      cmocka_unit_test(folders_list_what_a_page_has_written),
      cmocka_unit_test(an_environment_variable_does_not_move_an_include),
      cmocka_unit_test(a_library_that_sends_another_type_of_content_gives_no_finding),
      cmocka_unit_test(a_librarys_folder_is_found_by_the_place_where_it_is_installed),
      cmocka_unit_test(a_name_that_fits_the_whole_application_is_no_dispatch_within_a_route),
      cmocka_unit_test(a_librarys_writing_succeeds_and_the_applications_may_fail),
      cmocka_unit_test(a_short_template_is_the_place_of_its_code_and_not_the_one_that_names_it),
      cmocka_unit_test(routes_do_not_repeat_a_costly_side_of_their_front_controller),
      cmocka_unit_test(settings_that_blur_the_compiler_give_way_to_the_defaults)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
