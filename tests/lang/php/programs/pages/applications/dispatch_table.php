<?php
// request: a=edit
// request: a=x
// request: z=1
// never: <view><edit>
// never: <edit></view>
$routes = ['view' => fn() => '<view></view>', 'edit' => function () { return '<edit></edit>'; },
    'del' => 'remove'];
function remove() { return '<del>'; }
$a = $_GET['a'] ?? 'view';
echo isset($routes[$a]) ? $routes[$a]() : '<404>';
class C { function view() { return '<cv>'; } function edit() { return '<ce>'; }
    private function secret() { return '<dead>'; } }
if (in_array($a, ['view', 'edit'], true)) echo (new C)->$a();
