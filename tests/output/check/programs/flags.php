<?php
$v = $_GET['v'] ?? '';
define('FLAGS', ENT_QUOTES | ENT_SUBSTITUTE);
function h($s, $f = ENT_COMPAT) { return htmlspecialchars($s, $f, 'UTF-8'); }
echo "<input value='" . h($v) . "'>"; // BUG xss
echo "<input value='" . h($v, FLAGS) . "'>";
echo '<input value="' . h($v) . '">';
echo '<input value="' . h($v, ENT_NOQUOTES) . '">'; // BUG xss
echo '<p>' . h($v, ENT_NOQUOTES) . '</p>';
echo "<input value='" . htmlspecialchars($v, flags: ENT_COMPAT) . "'>"; // BUG xss
echo "<input value='" . htmlspecialchars($v, double_encode: false) . "'>";
echo "<input value='" . htmlspecialchars(string: $v, encoding: 'UTF-8') . "'>";
$f = isset($_GET['old']) ? ENT_COMPAT : ENT_QUOTES;
echo "<input value='" . htmlspecialchars($v, $f) . "'>"; // BUG xss
echo '<input value="' . htmlspecialchars($v, $f) . '">';
echo '<input value="' . htmlspecialchars($v, ENT_HTML401) . '">'; // BUG xss
echo '<input value="' . htmlentities($v, ENT_SUBSTITUTE) . '">'; // BUG xss
echo '<input value="' . htmlspecialchars($v, 0) . '">'; // BUG xss
echo '<input value="' . htmlspecialchars_decode(htmlspecialchars($v), ENT_NOQUOTES) . '">';
echo '<p>' . htmlspecialchars_decode(htmlspecialchars($v), ENT_NOQUOTES) . '</p>'; // BUG xss
echo "<input value='" . html_entity_decode(htmlspecialchars($v), ENT_COMPAT) . "'>";
echo '<p>' . html_entity_decode(htmlspecialchars(htmlspecialchars($v))) . '</p>';
echo '<p>' . urldecode(urlencode(htmlspecialchars($v))) . '</p>';
echo '<p>' . base64_decode(base64_encode(htmlspecialchars($v))) . '</p>';
echo '<p>' . base64_decode(base64_encode($v)) . '</p>'; // BUG xss
echo '<p>' . hex2bin(bin2hex($v)) . '</p>'; // BUG xss
echo '<p>' . stripslashes(htmlspecialchars($v)) . '</p>';
echo '<p>' . stripcslashes(htmlspecialchars($v)) . '</p>'; // BUG xss
echo '<p>' . html_entity_decode(strip_tags($v)) . '</p>'; // BUG xss
echo '<p>' . rawurldecode(strip_tags($v)) . '</p>'; // BUG xss
echo '<p>' . json_decode(json_encode(htmlspecialchars($v))) . '</p>';
echo '<p>' . unserialize(serialize($v)) . '</p>'; // BUG xss
