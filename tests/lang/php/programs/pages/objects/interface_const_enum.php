<?php
// request: s=1
// request: s=2
// never: <low><red>
interface HasColor { function color(): string; }
trait Names { static function names() { return array_map(fn($c) => $c->name, self::cases()); } }
enum Level: int implements HasColor { use Names; case Low = 1; case High = 2;
    function color(): string { return $this === self::Low ? '<green>' : '<red>'; } }
$l = Level::from((int)$_GET['s']);
switch ($l) { case Level::Low: echo '<low>'; break; case Level::High: echo '<high>'; break;
    default: echo '<dead>'; }
echo $l->color(), implode('<br>', Level::names()),
    $l instanceof HasColor && $l instanceof BackedEnum ? '<i>' : '<dead2>', constant('Level::Low')->value;
