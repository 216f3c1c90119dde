<?php
// request: l=fr
// request: l=en
// never: <fr><en2>
final class App { private static ?App $i = null; private array $s = []; private array $made = [];
 static function get(): self { return self::$i ??= new self; }
 function bind($n, Closure $f) { $this->s[$n] = $f; }
 function make($n) { return $this->made[$n] ??= ($this->s[$n])($this); } }
App::get()->bind('t', fn() => $_GET['l'] === 'fr' ? ['a' => '<fr>', 'b' => '<fr2>'] : ['a' => '<en>', 'b' => '<en2>']);
App::get()->bind('x', fn() => '<dead>');
function t($k) { return App::get()->make('t')[$k]; }
echo t('a'), t('b');
