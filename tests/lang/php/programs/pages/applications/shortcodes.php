<?php
// request: n=Al
// never: <p><b>Al</p>
$codes = ['b' => fn($a) => "<b>$a</b>", 'unused' => fn($a) => '<dead>'];
$text = '<p>[b]' . 'x[/b] and [i]y[/i]</p>';
echo preg_replace_callback('~\[(\w+)\](.*?)\[/\1\]~', fn($m) => isset($codes[$m[1]]) ? $codes[$m[1]]($m[2]) : $m[0], $text);
$vars = ['name' => htmlspecialchars($_GET['n'])];
echo preg_replace_callback('/{{\s*(\w+)\s*}}/', fn($m) => $vars[$m[1]] ?? '<dead2>', '<h1>{{ name }}</h1>');
preg_match_all('/\d/', 'a1b2', $all); foreach ($all[0] as $d) echo "<d$d>";
echo vsprintf('<v>%s%s', ['<1>', '<2>']), ucwords(strtolower('<EM>a b')), str_word_count('a b');
