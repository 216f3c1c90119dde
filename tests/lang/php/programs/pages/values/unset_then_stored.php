<?php
// request: k=a&v=1
// An entry that was unset comes back as a possible one after a store under an unknown key.
$all = ['a' => 1, 'b' => 2, 'c' => 3, 'd' => 4, 'e' => 5, 'f' => 6];
$all[$_GET['k']] = 7;
unset($all['a'], $all['b'], $all['c'], $all['d'], $all['e'], $all['f']);
$all[$_GET['v']] = '<kept>';
echo array_pop($all);
