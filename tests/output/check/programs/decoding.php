<?php
$v = $_GET['v'] ?? '';
if (ctype_alnum($v)) echo base64_decode($v); // BUG xss
if (ctype_xdigit($v)) echo hex2bin($v); // BUG xss
if (preg_match('/^[\w%]+$/', $v)) echo urldecode($v); // BUG xss
if (preg_match('/^\w+$/', $v)) echo urldecode($v);
if (strpos($v, '<') === false) echo html_entity_decode($v); // BUG xss
if (ctype_digit(urldecode($v))) echo urldecode($v);
if (ctype_digit(trim($v))) echo $v;
if (ctype_alpha(strip_tags($v))) echo $v; // BUG xss
if (in_array(basename($v), ['a', 'b'])) echo $v; // BUG xss
if (in_array(basename($v), ['a', 'b'])) echo basename($v);
$w = $v; if (!ctype_digit($w)) exit; $w = $_GET['w'];
echo $w; // BUG xss
echo $v . htmlspecialchars($w);
echo htmlspecialchars($v) . $w; // BUG xss
$x = htmlspecialchars($w); $x .= $w;
echo $x; // BUG xss
echo str_replace('&lt;', '<', htmlspecialchars($w)); // BUG xss
echo str_replace('&lt;b&gt;', '<b></b>', htmlspecialchars($w));
echo str_replace('[', '<', htmlspecialchars($w)); // BUG xss
echo strtr(htmlspecialchars($w), '[]', '<>'); // BUG xss
echo str_replace("\n", '<br>', htmlspecialchars($w));
echo '<p title="' . str_replace("'", '"', htmlspecialchars($w, ENT_COMPAT)) . '">x</p>'; // BUG xss
echo preg_replace('~(https?://\S+)~', '<a href="$1">$1</a>', htmlspecialchars($w));
