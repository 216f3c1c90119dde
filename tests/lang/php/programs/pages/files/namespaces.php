<?php
// request: a=1
// never: <g>
namespace App\View { const OPEN = '<v>'; function tag() { return '<t>'; }
    function strlen($s) { return '<own>'; }
    class W { function r() { return '<w>' . __NAMESPACE__ . strlen('') . \strlen('ab') . strtoupper('<x>'); } } }
namespace App\Other { function tag() { return '<dead>'; } class W { function r() { return '<dead2>'; } } }
namespace { use App\View\{W as Widget}; use function App\View\tag; use const App\View\OPEN; use App\View;
 echo OPEN, tag(), (new Widget)->r(), View\tag(); $c = Widget::class; echo (new $c)->r(); $f = 'App\View\tag';
 echo $f(), constant('App\View\OPEN'); }
