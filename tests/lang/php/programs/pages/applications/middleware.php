<?php
// request: u=1
// request: x=1
// never: <layout><login><page></layout>
$stack = [fn($next) => '<layout>' . $next() . '</layout>',
    fn($next) => isset($_GET['u']) ? $next() : '<login>', function ($next) { try { return $next(); }
    catch (Exception $e) { return '<dead>'; } }];
$run = array_reduce(array_reverse($stack), fn($next, $m) => fn() => $m($next), fn() => '<page>');
echo $run();
