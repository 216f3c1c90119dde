<?php
function get($name) { return $_GET[$name] ?? ''; }
function e($text) { return htmlspecialchars($text, ENT_QUOTES, 'UTF-8'); }
function show($text) {
    echo "<p>$text</p>"; // BUG xss
}
class View { public $title; function title() { return e($this->title); } }
show(e(get('a')));
show(get('a'));
$view = new View;
$view->title = get('a');
echo $view->title();
echo $view->title; // BUG xss
echo $_POST['a']; // BUG xss
echo $_COOKIE['a']; // BUG xss
echo $_REQUEST['a']['b']; // BUG xss
echo $_SERVER['HTTP_USER_AGENT']; // BUG xss
echo $_SERVER['REMOTE_ADDR'], $_SERVER['SCRIPT_NAME'], $_SERVER['REQUEST_METHOD'];
echo $_FILES['upload']['name']; // BUG xss
echo $_FILES['upload']['size'], $_FILES['upload']['tmp_name'];
echo $_SESSION['name'], file_get_contents('/etc/motd');
echo intval(get('a')), (float)get('a'), get('a') + 1, strlen(get('a')), md5(get('a')), (bool)get('a');
echo number_format(get('a')), base64_encode(get('a')), bin2hex(get('a')), date('Y', (int)get('a'));
printf('<p>%d %05.2f</p>', get('a'), get('b'));
printf('<p>%s</p>', get('a')); // BUG xss
echo sprintf('<p title="%s">x</p>', e(get('a')));
echo trim(strtoupper(get('a'))); // BUG xss
echo substr(get('a'), 0, 80); // BUG xss
echo nl2br(e(get('a'))), ucfirst(trim(htmlentities(get('a'))));
echo addslashes(get('a')); // BUG xss
echo html_entity_decode(e(get('a'))); // BUG xss
echo htmlspecialchars_decode(e(get('a'))); // BUG xss
echo urldecode(e(get('a'))); // BUG xss
echo urldecode(urlencode(get('a'))); // BUG xss
echo base64_decode(e(get('a'))); // BUG xss
echo e(urldecode(get('a')));
echo strip_tags(get('a'));
echo strip_tags(get('a'), '<b>'); // BUG xss
echo '<input value="' . strip_tags(get('a')) . '">'; // BUG xss
echo '<input value="' . htmlspecialchars(get('a'), ENT_NOQUOTES) . '">'; // BUG xss
echo "<input value='" . htmlspecialchars(get('a'), ENT_HTML5) . "'>"; // BUG xss
echo "<input value='" . htmlspecialchars(get('a')) . "'>";
echo '<input value="' . addslashes(get('a')) . '">'; // BUG xss
echo preg_replace('/[^a-z0-9_-]/i', '', get('a')), preg_replace('/\D+/', '', get('a'));
echo preg_replace('/[<>]/', '', get('a'));
echo '<input value="' . preg_replace('/[<>]/', '', get('a')) . '">'; // BUG xss
echo preg_replace('/<script>/i', '', get('a')); // BUG xss
echo str_replace('<script>', '', get('a')); // BUG xss
echo str_replace(['<', '>'], ['&lt;', '&gt;'], get('a'));
echo str_replace('<', '', get('a'));
echo strtr(get('a'), ['<' => '&lt;', '&' => '&amp;']);
echo str_replace('NAME', get('a'), 'Hello NAME'); // BUG xss
echo filter_var(get('a'), FILTER_VALIDATE_INT), filter_var(get('a'), FILTER_SANITIZE_SPECIAL_CHARS);
echo filter_input(INPUT_GET, 'a', FILTER_VALIDATE_INT), filter_input(INPUT_GET, 'a', FILTER_SANITIZE_FULL_SPECIAL_CHARS);
echo filter_input(INPUT_GET, 'a'); // BUG xss
echo implode(', ', array_map('htmlspecialchars', $_GET['list']));
echo implode(', ', array_map('intval', explode(',', get('a'))));
echo implode(', ', $_GET['list']); // BUG xss
foreach ($_GET as $key => $value) {
    echo e($value);
    echo $key; // BUG xss
}
foreach (explode(',', get('a')) as $part) echo "<i>$part</i>"; // BUG xss
$list = '';
foreach ($_POST['rows'] as $row) $list .= '<b>' . e($row) . '</b>';
echo $list;
echo json_encode(['name' => get('a')]); // BUG xss
echo print_r($_GET, true); // BUG xss
ob_start();
echo get('b'); // BUG xss
echo ob_get_clean();
ob_start();
echo get('b');
echo e(ob_get_clean());
$number = get('n');
settype($number, 'integer');
echo $number;
if (get('stop')) die('No such page: ' . get('stop')); // BUG xss
