<?php
// request: n=Al&a=1
// request: n=Bo
// never: <div><b>Al</b></span>
$t = isset($_GET['a']) ? '<div>{n}{m}</div>' : '<span>{n}</span>';
$n = '<b>' . htmlspecialchars($_GET['n']) . '</b>';
echo strtr($t, ['{n}' => $n, '{m}' => '<m>']);
echo strtoupper($n), trim(" $n "), ucfirst($n), substr($n . ', ', 0, -2), rtrim($n . '<x>,', ','),
    sprintf('%s|%10s', $n, '<y>'), str_pad($n, 3), nl2br($n), strtolower("<I>$n");
