<?php
// request: a=1
// request: b=1
// never: <late><early>
class Ev { static $l = []; static function on($e, $f, $p = 10) { self::$l[$e][$p][] = $f; }
    static function off($e, $p) { unset(self::$l[$e][$p]); }
 static function fire($e, ...$a) { if (empty(self::$l[$e])) return; ksort(self::$l[$e]);
 foreach (self::$l[$e] as $fs) foreach ($fs as $f) if ($f(...$a) === false) return; } }
Ev::on('x', function () { echo '<late>'; return false; }, 20);
Ev::on('x', function () { echo '<early>'; }, 1); Ev::on('x', function () { echo '<dead1>'; }, 30);
Ev::on('x', function () { echo '<dead2>'; }, 5); Ev::off('x', 5);
if (isset($_GET['a'])) Ev::on('x', function () { echo '<opt>'; }, 15);
Ev::fire('x');
