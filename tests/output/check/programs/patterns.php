<?php
$v = $_GET['v'] ?? '';
if (preg_match('/^[a-z0-9._%+-]+@[a-z0-9.-]+\.[a-z]{2,}$/i', $v)) echo $v;
if (preg_match('/^(asc|desc)$/', $v)) echo "<a href=$v>x</a>";
if (preg_match('/^asc|desc$/', $v)) echo $v; // BUG xss
if (preg_match('/^[^<>]*$/', $v)) echo $v;
if (preg_match('/^[^<>]*$/', $v)) echo "<input value=\"$v\">"; // BUG xss
if (preg_match('/^[\w ]+$/', $v)) echo "<input value=\"$v\">";
if (preg_match('/^\S+$/', $v)) echo $v; // BUG xss
if (preg_match('/^[A-z]+$/', $v)) echo $v;
if (preg_match('/^[+-?]+$/', $v . '')) echo 'x';
if (preg_match('/^#[0-9a-f]{6}$/i', $v)) echo "<p style=\"color:$v\">x</p>";
if (preg_match('/^\d+/', $v)) echo $v; // BUG xss
if (preg_match('/\d+$/', $v)) echo $v; // BUG xss
if (preg_match('/^\d*/', $v, $m)) echo $m[0];
if (preg_match('/^(?<y>\d{4})-(?<r>.*)$/', $v, $m)) echo $m['y'];
if (preg_match('/^(?<y>\d{4})-(?<r>.*)$/', $v, $m)) echo $m['r']; // BUG xss
preg_match_all('/\w+/', $v, $all); echo implode(' ', $all[0]);
preg_match_all('/\S+/', $v, $all); echo implode(' ', $all[0]); // BUG xss
echo implode(' ', preg_split('/\W+/', $v));
echo implode(' ', preg_split('/\s+/', $v)); // BUG xss
if (preg_match('/^\d+$/', $v) !== 1) {} else echo $v;
if (preg_match('/^\d+$/', $v) === false) {} else echo $v; // BUG xss
if (preg_match('/[^\w]/', $v) == 0) echo $v;
if (preg_match('/[<>"\']/', $v)) echo $v; // BUG xss
if (preg_match('/<script/i', $v) === 0) echo $v; // BUG xss
$re = '/^[' . 'a-z' . ']+$/'; if (preg_match($re, $v)) echo $v;
if (preg_match('/^(?:' . implode('|', ['a', 'b']) . ')$/', $v)) echo $v;
if (preg_match('/^(?!.*<).*$/s', $v)) echo 'x';
if (preg_match('~^/[\w/.-]*$~', $v)) echo "<a href='$v'>x</a>";
if (preg_match('~^[\w/.:()-]*$~', $v)) echo "<a href='$v'>x</a>"; // BUG xss
if (preg_match('/^[\w.]+$/', $v)) echo "<script>$v({});</script>";
if (strpbrk($v, '<>') === false) echo $v;
if (!str_contains($v, '"')) echo "<input value=\"$v\">";
if (!str_contains($v, '"')) echo "<input value='$v'>"; // BUG xss
if (!strpos($v, '<')) echo $v; // BUG xss
if (strip_tags($v) === $v) echo $v;
if (strip_tags($v) != $v) echo 'no'; else echo $v;
if (trim($v, 'a..z') === '') echo $v;
if (strlen($v) === strspn($v, 'abc')) echo $v;
if (mb_check_encoding($v, 'UTF-8')) echo $v; // BUG xss
if (DateTime::createFromFormat('Y-m-d', $v)) echo $v;
preg_replace('/[^\w.]/', '', $v, -1, $bad); if ($bad === 0) echo $v;
if (!substr_count($v, '<')) echo $v;
echo '<script>a(/' . preg_quote($v, '/') . '/)</script>';
echo '<script>a(/' . preg_quote($v) . '/)</script>'; // BUG xss
if (fnmatch('*.txt', $v)) echo $v; // BUG xss
