<?php
// request: i[]=b&i[]=a
// request: i[]=
// never: <ul><li>a</ul>
$items = array_filter(array_map('trim', $_GET['i'])); sort($items); $items = array_unique($items);
echo '<ul>', implode('', array_map(fn($i) => sprintf('<li>%s</li>', htmlspecialchars($i)), $items)), '</ul>';
$rows = [['n' => 2, 'h' => '<two>'], ['n' => 1, 'h' => '<one>'], ['n' => 9, 'h' => '<lost>']];
usort($rows, fn($a, $b) => $a['n'] <=> $b['n']); foreach (array_slice($rows, 0, 2) as $r) echo $r['h'];
echo implode(array_map(null, ['<z>'])), implode(array_map(fn($a, $b) => $a . $b, ['<a>'], ['<b>'])),
    array_search(1, ['<k>' => 1]), max('<m>', '<lost2>'), array_key_last(['<lost3>' => 1, '<kl>' => 2]);
$g = []; foreach ($rows as $r) $g[$r['n'] % 2][] = $r['n']; echo count($g[1]) === 2 ? '<grouped>' : '<dead>';
echo implode(array_fill_keys(['a'], '<fk>')),
    implode(array_intersect_key(['a' => '<ik>', 'b' => '<lost4>'], ['a' => 0])),
    implode(array_replace(['<lost5>'], ['<rp>'])), implode(array_diff(['<df>', 'x'], ['x']));
