package dev.anole.operator.site;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Objects of the whole cluster, watched from the first question on and kept in a small form. */
final class Watched<T extends HasMetadata> {
  private static final long PAGE = 500;

  private final Informable<T> source;
  private final UnaryOperator<T> slim;
  private @Nullable SharedIndexInformer<T> informer;

  Watched(Informable<T> source, UnaryOperator<T> slim) {
    this.source = source;
    this.slim = slim;
  }

  /** For one thread. Throws if they cannot be listed, and tries afresh the next time. */
  List<T> list() {
    if (informer == null || !informer.isRunning()) {
      informer = null;
      informer = source.withLimit(PAGE).runnableInformer(0).itemStore(new SlimStore()).run();
    }
    return informer.getStore().list();
  }

  private final class SlimStore extends BasicItemStore<T> {
    SlimStore() {
      super(Cache::metaNamespaceKeyFunc);
    }

    @Override
    public T put(String key, T object) {
      return super.put(key, slim.apply(object));
    }
  }
}
