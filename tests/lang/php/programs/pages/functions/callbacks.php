<?php
// request: a=1
// never: <f>
function f($x) { return "<f>$x"; }
class K { function m($x) { return "<m>$x"; } static function s($x) { return "<s>$x"; }
    function __invoke($x) { return "<inv>$x"; }
  function unused() { return '<dead>'; } function all() { return array_map([$this, 'p'], [1]); }
  private function p($x) { return '<p>'; } }
$k = new K;
foreach (['f', [$k, 'm'], ['K', 's'], 'K::s', $k, $k->m(...), Closure::fromCallable('f')] as $c) echo call_user_func($c, 1), $c(2);
echo $k->all()[0];
$a = ['<3>', '<1>', '<2>']; usort($a, fn($x, $y) => strcmp($x, $y)); echo implode($a);
array_walk($a, function (&$v, $k) { $v = "<w>$v"; }); echo $a[0];
echo implode(array_filter(['<keep>', '<lost>'], fn($x) => $x[1] === 'k'));
echo preg_replace_callback('/\d/', fn($m) => "<d>$m[0]", 'a1b2');
register_shutdown_function(function () { echo '<bye>'; });
array_map(fn($x) => print('<dead2>'), []);
