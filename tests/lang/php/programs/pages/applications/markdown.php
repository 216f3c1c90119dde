<?php
// request: t=hello+*w*%0Anext
// never: <div>x</span>
$t = htmlspecialchars($_GET['t']);
$t = preg_replace(['/\*(.*?)\*/', '/_(.*?)_/'], ['<b>$1</b>', '<i>\1</i>'], $t);
$out = ''; foreach (explode("\n", $t) as $line) $out .= "<p>$line</p>";
echo "<div>$out</div>";
