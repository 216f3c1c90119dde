<?php
// request: n=0
// request: n=4
$s = 'x'; for ($i = 0; $i < (int)$_GET['n']; $i++) $s = '<b>' . $s . '</b>'; echo $s;
