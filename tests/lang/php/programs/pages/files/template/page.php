<?php $this->layout = 'layout'; $this->start('title') ?><title>T</title><?php $this->stop(); $this->start('unused') ?><lost><?php $this->stop();
if (isset($_GET['v'])): $this->start('side') ?><aside><?php $this->stop(); endif ?><h1><?= htmlspecialchars($name) ?></h1>
