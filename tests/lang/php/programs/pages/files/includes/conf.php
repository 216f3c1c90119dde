<?php return ['x' => '<x>', 'y' => '<lost>']; echo '<dead>';
