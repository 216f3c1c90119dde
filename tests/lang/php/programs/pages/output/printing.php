<?php
// request: a=1&s=x
// never: <b>x</b>
printf('<b>%05d</b><i>%-4s|%\'*6s|%.2f|%x|%2$s%%</i>', $_GET['a'], 'ab', '<u>', 1.5, 255);
vprintf('<v>%s', ['<w>']); print('<pr>'); print_r('<pr2>'); $x = print_r('<lost1>', true); var_export('<ve>');
echo sprintf('<only>', '<lost2>'), sprintf('%2$s', '<lost3>', '<second>'), sprintf('%d', '<lost4>');
$f = fopen('php://output', 'w'); fwrite($f, '<fw>'); fprintf($f, '<fp>%s', 1); fputs($f, '<fputs>');
file_put_contents('php://output', '<fpc>');
echo <<<A
  <here>{$_GET['a']}</here>
  A, <<<'B'
<now>$x
B;
echo strlen('<lost5>'), md5('<lost6>');
?>
<inline><?= '<short>', '<two>' ?>

<?php exit(0);
