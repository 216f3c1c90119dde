<?php
$v = $_GET['v'] ?? '';
print $v; // BUG xss
print_r($v); // BUG xss
var_dump($v); // BUG xss
var_export($v); // BUG xss
$s = print_r($v, true);
error_log($v); file_put_contents('/tmp/log', $v); header('X-A: ' . $v); setcookie('a', $v);
file_put_contents('php://output', $v); // BUG xss
$out = fopen('php://output', 'w');
fwrite($out, $v); // BUG xss
fprintf($out, '<p>%s</p>', $v); // BUG xss
fwrite(STDERR, $v);
ob_start(); echo $v; ob_end_clean();
ob_start('htmlspecialchars'); ob_end_flush();
ob_start(fn($s) => htmlspecialchars($s)); echo $v; ob_end_flush();
function never($v) { echo $v; }
if (false) echo $v;
const DEBUG = false;
if (DEBUG) echo $v;
register_shutdown_function(function () use ($v) {
  echo $v; // BUG xss
});
echo <<<H
<p>hello</p>
H;
if (isset($_GET['e'])) exit($v); // BUG xss
$dumped = new stdClass();
$dumped->name = $_GET['dumped'];
print_r($dumped); // BUG xss
echo serialize($dumped); // BUG xss
echo (new DateTime($_GET['day']))->format('Y');
echo (new DateTime())->format($_GET['format']); // BUG xss
exit;
echo $v;
