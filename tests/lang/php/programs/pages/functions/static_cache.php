<?php
// request: l=de
// request: l=en
// never: <de><en2>
function t($k) { static $t;
    if ($t === null) $t = $_GET['l'] === 'de' ? ['a' => '<de>', 'b' => '<de2>'] : ['a' => '<en>',
    'b' => '<en2>']; return $t[$k] ?? '<dead>'; }
echo t('a'), t('b');
class A { function n() { static $c = 0; return ++$c; } }
echo (new A)->n() + (new A)->n() === 3 ? '<shared>' : '<dead2>';
