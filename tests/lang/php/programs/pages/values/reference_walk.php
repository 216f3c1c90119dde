<?php
// References that a function takes in its own variables end with the call.
// request: a=1
// never: <b><b>
function put(&$array, $path, $value) {
    foreach ($path as $key) $array = &$array[$key];
    $array = $value;
}
$tree = [];
put($tree, ['x', 'y'], '<a>');
$copy = $tree;
$copy['x']['y'] = '<b>';
echo $tree['x']['y'], $copy['x']['y'];
