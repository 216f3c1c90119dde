<?php
// request: n=Al
// never: <a>Al</b>
$u = ['name' => htmlspecialchars($_GET['n']), 'tags' => ['<t>']]; $o = new stdClass; $o->p = '<p>';
$o->in = new stdClass; $o->in->q = '<q>'; $f = fn() => '<f>';
echo "<a>$u[name]</a>{$u['tags'][0]}$o->p{$o->in->q}{$f()}\x3cx\u{3e}\t\$";
echo <<<"X"
    <h>
      {$u['name']}
    </h>
    X;
?>
<?php foreach ([1, 2] as $i): ?>
  <li><?= $i ?></li>
<?php endforeach; switch ($_GET['n']): case 'Al': ?><al><?php break; default: ?><other><?php endswitch; while (0): ?><dead><?php endwhile; # comment ?><end>
<?php __halt_compiler(); echo 1;
