<?php
// request: w=a
// request: w=b
// request: w=c
// never: <A><B>
$head = '<A>'; $foot = '<B>'; $other = '<lost>';
$name = $_GET['w'] === 'a' ? 'head' : 'foot';
echo $$name;
foreach (['x' => '<X>', 'y' => '<Y>'] as $k => $v) ${"item_$k"} = $v;
echo $item_x, $item_y;
extract(['title' => '<T>', 'unused' => '<lost2>']);
echo $title;
$c = compact('title', 'head'); echo $c['head'];
if (isset($nothing)) echo '<dead>';
