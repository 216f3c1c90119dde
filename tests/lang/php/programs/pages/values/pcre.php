<?php
// request: s=12
// request: s=a*b*c
// never: <b>x
$s = htmlspecialchars($_GET['s']);
echo preg_replace('/\*(.+?)\*/', '<b>$1</b>', 'a *x* b'), preg_replace('/zzz/', '<lost1>', 'abc');
echo '<p>', preg_replace('/\*(.+?)\*/', '<em>$1</em>', $s), '</p>';
if (preg_match('/^\d+$/', $_GET['s'])) echo '<num>'; else echo '<word>';
if (preg_match('/^a/', 'b')) echo '<dead>';
preg_match('/(.b.)/', 'x<b>y', $m); echo $m[1];
echo implode('<sp>', preg_split('/,/', '<1>,<2>'));
echo preg_replace_callback('/\{(\w+)\}/', fn($m) => ['a' => '<A>', 'b' => '<lost2>'][$m[1]], '<t>{a}</t>');
echo preg_replace_callback('/\d/', fn($m) => '<d>', $s);
