<?php
// request: u=admin
// request: u=x
// never: <denied><panel>
function deny() { echo '<denied>'; exit; }
if ($_GET['u'] !== 'admin') deny();
echo '<panel>';
if ($_GET['u'] !== 'admin') echo '<dead>';
if ($_GET['u'] === 'guest') echo '<dead2>';
switch ($_GET['u']) { case 'admin': echo '<adm>'; break; default: echo '<dead3>'; }
