<?php
function clean($value) { return is_array($value) ? array_map('clean', $value) : htmlspecialchars($value); }
function tag($name, $body, $attributes = []) {
    $html = "<$name";
    foreach ($attributes as $key => $value) $html .= " $key=\"" . htmlspecialchars($value) . '"';
    return "$html>$body</$name>";
}
function safe_url($url) { return preg_match('#^(https?:)?//#i', $url) ? $url : '#'; }
function require_id($name) {
    if (!isset($_GET[$name]) || !preg_match('/^\d+$/D', $_GET[$name])) throw new Exception('bad');
    return $_GET[$name];
}
class Request {
    private $data;
    function __construct() { $this->data = $_GET + $_POST; }
    function __get($name) { return $this->data[$name] ?? null; }
    static function text($name) { return trim((string)($_REQUEST[$name] ?? '')); }
}
echo clean($_GET['a']);
echo tag('b', 'x', ['title' => $_GET['a']]);
echo tag('a', 'x', ['href' => $_GET['a']]); // BUG xss
echo tag('b', $_GET['a']); // BUG xss
echo tag('a', 'x', ['href' => safe_url($_GET['u'])]);
echo (new Request)->name; // BUG xss
echo Request::text('a'); // BUG xss
if (ctype_alpha(Request::text('a'))) echo Request::text('a');
$escape = fn($text) => htmlentities($text, ENT_QUOTES | ENT_HTML5);
echo "<br title='{$escape($_GET['a'])}'>";
$name = $_GET['name'];
echo <<<HTML
    <p>Hello</p>
    HTML;
$message = 'Hello ' . $name;
$message .= '!';
print $message; // BUG xss
$name = 'nobody';
echo $name;
$fields = ['a' => $_GET['a'], 'b' => 'fixed'];
echo $fields['b'];
echo $fields['a']; // BUG xss
foreach ($fields as $field) echo $field; // BUG xss
$errors = [];
if (isset($_GET['x'])) $errors[] = 'Bad x: ' . $_GET['x'];
if (isset($_GET['y'])) $errors[] = 'Bad y';
foreach ($errors as $error) echo htmlspecialchars($error);
foreach ($errors as $error) echo "<p>$error</p>"; // BUG xss
echo implode('<br>', $errors); // BUG xss
foreach ($_GET['ids'] as $id) if (ctype_digit($id)) echo $id;
foreach ($_GET['ids'] as $id) { if (!is_numeric($id)) continue; echo $id; }
$last = '';
foreach ($_GET['ids'] as $id) $last = $id;
echo $last; // BUG xss
$row = '';
foreach ($_GET['ids'] as $id) $row .= "<i>$id</i>";
echo $row; // BUG xss
for ($i = 0; $i < (int)$_GET['n']; $i++) echo $_GET['a']; // BUG xss
$sizes = explode(' ', 'a b c d e f g h i j k l m n o p q r s t u v w x y z aa bb cc dd');
if (in_array($_GET['size'], $sizes, true)) echo $_GET['size'];
if (isset(array_flip($sizes)[$_GET['size']])) echo $_GET['size'];
if (array_search($_GET['size'], ['s', 'm']) !== false) echo $_GET['size'];
if (strspn($_GET['a'], '0123456789') === strlen($_GET['a'])) echo $_GET['a'];
if ($_GET['a'] === htmlspecialchars($_GET['a'])) echo $_GET['a'];
if ($_GET['a'] === $_GET['b']) echo $_GET['a']; // BUG xss
echo str_pad($_GET['a'], 5), wordwrap($_GET['a']); // BUG xss
echo strrev($_GET['a']); // BUG xss
echo max(1, (int)$_GET['a']), abs($_GET['a']), round($_GET['a']), count($_GET), -$_GET['a'];
echo max(1, $_GET['a']); // BUG xss
echo preg_replace('/\s+/', ' ', $_GET['a']); // BUG xss
echo preg_replace_callback('/\d/', fn($digits) => 'x', $_GET['a']); // BUG xss
echo json_decode($_COOKIE['preferences'], true)['theme']; // BUG xss
echo file_get_contents('php://input'); // BUG xss
echo getallheaders()['X-Name']; // BUG xss
echo '<a href="', htmlspecialchars($_SERVER['REQUEST_URI']), '">x</a>';
echo '<img alt="" src="', htmlspecialchars($_GET['a']), '">';
echo '<a href="mailto:', htmlspecialchars($_GET['a']), '">x</a>';
echo '<a href="', htmlspecialchars($_GET['a']), '.html">x</a>'; // BUG xss
try {
    echo require_id('id');
    if ($_GET['a']) throw new Exception('No ' . $_GET['a']);
} catch (Exception $problem) {
    echo $problem->getMessage(); // BUG xss
}
extract($_POST);
echo $posted; // BUG xss
