<?php
// request: n=5&e=x
// request: n=x&e=a@b.co
// never: <int><notint>
$n = filter_var($_GET['n'], FILTER_VALIDATE_INT);
if ($n === false) echo '<notint>'; else echo '<int>', $n;
echo filter_var($_GET['e'], FILTER_VALIDATE_EMAIL) ? '<mail>' : '<nomail>',
    is_numeric($_GET['n']) ? '<dig>' : '', '<t>', date('Y') > 2000 ? '<new>' : '<old>';
