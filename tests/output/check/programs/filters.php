<?php
$v = $_GET['v'] ?? '';
echo preg_replace('/[^\w\s.-]/u', '', $v);
echo '<input value=' . preg_replace('/[^\w]/', '_', $v) . '>';
echo preg_replace('/[^[:alnum:]]/', '', $v);
echo preg_replace('/[^\p{L}\p{N}]+/u', '-', $v);
echo preg_replace('/[^a-z<>]/', '', $v); // BUG xss
echo preg_replace('/[^ -~]/', '', $v); // BUG xss
echo preg_replace('/[^!-z]/', '', $v); // BUG xss
echo preg_replace('/\W/', '', $v);
echo preg_replace('/\W/', '', $v, 1); // BUG xss
echo preg_replace('/^[^a-z]+/', '', $v); // BUG xss
echo preg_replace('/<[^>]*>/', '', $v); // BUG xss
echo preg_replace('/<|>|"/', '', $v);
echo preg_replace('/(<|>)/', '', $v);
echo preg_replace(['/</', '/>/'], ['&lt;', '&gt;'], $v);
echo preg_replace('/[\x00-\x1f]/', '', $v); // BUG xss
echo preg_replace('/[^\x30-\x39]/', '', $v);
echo preg_replace('/[^0-9]/', '<b>x</b>', $v);
echo preg_replace_callback('/[^a-z0-9]/i', fn($m) => '&#' . ord($m[0]) . ';', $v);
echo preg_replace_callback('/[<>&"]/', fn($m) => htmlspecialchars($m[0]), $v);
echo preg_replace_callback('/[<>]/', fn($m) => $m[0], $v); // BUG xss
echo preg_replace('/\*(\w+)\*/', '<b>$1</b>', htmlspecialchars($v));
echo preg_replace('/\[b\](.*?)\[\/b\]/', '<b>$1</b>', $v); // BUG xss
echo filter_var($v, FILTER_SANITIZE_NUMBER_INT), filter_var($v, FILTER_SANITIZE_EMAIL);
echo filter_var($v, FILTER_SANITIZE_URL); // BUG xss
echo filter_var($v, FILTER_UNSAFE_RAW); // BUG xss
echo filter_var($v, FILTER_VALIDATE_REGEXP, ['options' => ['regexp' => '/^\w+$/']]);
echo filter_var($v, FILTER_VALIDATE_INT, ['options' => ['default' => 1]]);
echo filter_var($v, FILTER_VALIDATE_BOOLEAN);
echo trim($v, '<>'); // BUG xss
echo str_replace(str_split('<>"\''), '', $v);
echo str_ireplace('script', '', $v); // BUG xss
echo strtr($v, '<>', '()');
echo substr($v, 0, 1);
echo strtoupper(dechex((int)$v)), ord($v), str_repeat('*', strlen($v));
echo str_word_count($v), similar_text($v, 'a'), strpos($v, 'a'), levenshtein($v, 'a');
echo date('Y-m-d', strtotime($v));
echo date($v); // BUG xss
echo sprintf('%x %u %e %b %c', $v, $v, $v, $v, 65);
echo sprintf('%10s', $v); // BUG xss
echo sprintf($v, 1); // BUG xss
echo mb_substr(htmlspecialchars($v), 0, 20), mb_strtoupper(htmlspecialchars($v)), ucwords(strip_tags($v));
echo escapeshellarg($v); // BUG xss
echo quotemeta($v); // BUG xss
echo str_rot13($v); // BUG xss
echo highlight_string($v, true);
echo uniqid(), hash('sha256', $v), crc32($v);
if (filter_var($_GET['zero'], FILTER_VALIDATE_INT) === 0) echo $_GET['zero'];
if (filter_var($_GET['falsy'], FILTER_VALIDATE_INT) == 0) echo $_GET['falsy']; // BUG xss
