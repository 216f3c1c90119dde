<?php
function fill($t, $vars) { foreach ($vars as $k => $v) $t = str_replace('{' . $k . '}', $v, $t); return $t; }
$v = $_GET['v'] ?? '';
echo fill('<p title="{a}">{b}</p>', ['a' => htmlspecialchars($v), 'b' => 'x']);
echo fill('<p title={a}>{b}</p>', ['a' => htmlspecialchars($v), 'b' => 'x']); // BUG xss
echo fill('<a href="{a}">{b}</a>', ['a' => htmlspecialchars($v), 'b' => htmlspecialchars($v)]); // BUG xss
echo fill('<a href="/{a}">{b}</a>', ['a' => htmlspecialchars($v), 'b' => htmlspecialchars($v)]);
echo strtr('<a href="%u">%t</a>', ['%u' => htmlspecialchars($v), '%t' => 'x']); // BUG xss
echo strtr('<a href="/x">%t</a>', ['%t' => htmlspecialchars($v)]);
vprintf('<b class=%s>%s</b>', [htmlspecialchars($v), 'x']); // BUG xss
printf('<b class="%2$s">%1$d</b>', $v, htmlspecialchars($v));
echo preg_replace_callback('/\{(\w+)\}/', fn($m) => $_GET[$m[1]], '<p>{x}</p>'); // BUG xss
echo preg_replace_callback('/\{(\w+)\}/', fn($m) => htmlspecialchars($_GET[$m[1]]), '<p>{x}</p>');
echo nl2br('<p title=' . htmlspecialchars($v) . '>x</p>'); // BUG xss
echo trim(' <a href="' . htmlspecialchars($v) . '">x</a> '); // BUG xss
echo str_replace('X', 'Y', '<a href="' . htmlspecialchars($v) . '">X</a>'); // BUG xss
echo preg_replace('/\s+/', ' ', '<a href="' . htmlspecialchars($v) . '">X</a>'); // BUG xss
echo strtolower('<A TITLE="' . strip_tags($v) . '">X</A>'); // BUG xss
echo strtolower('<A TITLE="' . htmlspecialchars($v) . '">X</A>');
echo htmlspecialchars('<a href="' . $v . '">');
echo implode('', array_map(fn($x) => '<i class=' . htmlspecialchars($x) . '></i>', $_GET['l'])); // BUG xss
echo '<i class="' . implode('"></i><i class="', array_map('htmlspecialchars', $_GET['l'])) . '"></i>';
