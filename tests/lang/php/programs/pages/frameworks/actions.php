<?php
// The request names one of more classes than are merged, and asks twice.
// request: do=a
// request: do=z
// request: do=none
// never: <p>a</p><p>z</p>
abstract class Page { function show() { echo '<p>', substr(static::class, -1), '</p>'; } }
class Page_a extends Page {} class Page_b extends Page {} class Page_c extends Page {}
class Page_d extends Page {} class Page_e extends Page {} class Page_f extends Page {}
class Page_g extends Page {} class Page_h extends Page {} class Page_i extends Page {}
class Page_j extends Page {} class Page_k extends Page {} class Page_l extends Page {}
class Page_m extends Page {} class Page_n extends Page {} class Page_o extends Page {}
class Page_p extends Page {} class Page_q extends Page {} class Page_r extends Page {}
class Page_s extends Page {} class Page_t extends Page {} class Page_u extends Page {}
class Page_v extends Page {} class Page_w extends Page {} class Page_x extends Page {}
class Page_y extends Page {} class Page_z extends Page {}
$class = 'Page_' . $_GET['do'];
if ($_GET['do'] !== 'index' && class_exists($class)) (new $class())->show();
else echo '<p>none</p>';
